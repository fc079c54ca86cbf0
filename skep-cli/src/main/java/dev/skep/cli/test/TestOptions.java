package dev.skep.cli.test;

import dev.skep.cli.process.Arguments;
import dev.skep.cli.process.Arguments.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The arguments after `test`. The environment's warehouse and catalog are real ones, so it is not consulted.
public final class TestOptions {
    private static final int MAX_JOBS = 1024;

    final List<Path> paths = new ArrayList<>();
    final Map<String, String> variables = new LinkedHashMap<>();
    final Map<String, String> settings = new LinkedHashMap<>();
    String only = "";
    int jobs = Runtime.getRuntime().availableProcessors();

    @Nullable
    Path xml;

    @Nullable
    Path keepIn;

    boolean silent;

    private boolean help;
    private boolean version;

    public TestOptions(Arguments arguments) throws UsageException {
        while (arguments.hasNext()) {
            if (!arguments.isAtOption()) {
                paths.add(Path.of(arguments.value()));
                continue;
            }
            switch (arguments.option()) {
                case "only" -> only = arguments.value();
                case "j", "jobs" -> jobs = (int) Math.min(MAX_JOBS, arguments.positiveNumber());
                case "junit-xml" -> xml = Path.of(arguments.value());
                case "warehouse" -> keepIn = Path.of(arguments.value());
                case "d", "define", "hivevar" -> arguments.assign(variables);
                case "hiveconf" -> arguments.assign(settings);
                case "S", "silent" -> silent = true;
                case "h", "H", "help" -> help = true;
                case "version" -> version = true;
                default -> throw arguments.unknownOption();
            }
        }
        if (paths.isEmpty()) {
            paths.add(Path.of("."));
        }
    }

    public boolean help() {
        return help;
    }

    public boolean version() {
        return version;
    }
}
