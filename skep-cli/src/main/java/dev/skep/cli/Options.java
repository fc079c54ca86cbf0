package dev.skep.cli;

import dev.skep.cli.ingest.IngestOptions;
import dev.skep.cli.process.Arguments;
import dev.skep.cli.process.Arguments.UsageException;
import dev.skep.cli.script.RowFormat;
import dev.skep.cli.test.TestOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The parsed arguments.
final class Options {
    /// Two arguments that each say what to run.
    static final class Conflict extends UsageException {
        private static final long serialVersionUID = 1L;

        Conflict() {
            super("Give only one of demo, ingest, -e and -f. To run a script first, use -i.");
        }
    }

    final Command command;
    final List<Path> initFiles = new ArrayList<>();
    final Map<String, String> variables = new LinkedHashMap<>();
    final Map<String, String> settings = new LinkedHashMap<>();
    final IngestOptions ingest = new IngestOptions();

    @Nullable
    String warehouse;

    @Nullable
    String database;

    @Nullable
    String sql;

    @Nullable
    Path file;

    @Nullable
    RowFormat format;

    @Nullable
    TestOptions test;

    boolean keepFormulas;
    boolean dryRun;
    boolean silent;
    boolean verbose;
    boolean help;
    boolean version;

    Options(Arguments arguments, Map<String, String> environment) throws UsageException {
        command = command(arguments);
        if (command == Command.TEST) {
            test = new TestOptions(arguments);
            help = test.help();
            version = test.version();
            return;
        }
        while (arguments.hasNext()) {
            if (arguments.isAtOption()) {
                take(arguments.option(), arguments);
            } else if (command == Command.INGEST && ingest.table().isEmpty()) {
                ingest.setTable(arguments.value());
            } else {
                throw new UsageException(
                        "'" + arguments.value() + "' is not a command. Run a script with -f, or SQL with -e.");
            }
        }
        if (!help && !version) {
            requireComplete();
        }
        // A variable that is set to nothing counts as not set, as it does for most programs.
        if (warehouse == null && environment.get("SKEP_WAREHOUSE") instanceof String folder && !folder.isEmpty()) {
            warehouse = folder;
        }
        if (environment.get("SKEP_CATALOG") instanceof String catalog && !catalog.isEmpty()) {
            settings.putIfAbsent("skep.catalog", catalog);
        }
    }

    private static Command command(Arguments arguments) {
        for (Command command : Command.values()) {
            if (command != Command.STATEMENTS && arguments.accept(command.word())) {
                return command;
            }
        }
        return Command.STATEMENTS;
    }

    private void requireComplete() throws UsageException {
        if (command == Command.INGEST && ingest.table().isEmpty()) {
            throw new UsageException("ingest needs a table's name.");
        }
        if (dryRun && command != Command.STATEMENTS) {
            throw new UsageException("--dry-run is for the statements of -e, -f or a pipe.");
        }
        if (!command.opensWarehouse()) {
            throw new UsageException(command.word() + " does not take these options.");
        }
    }

    private void take(String option, Arguments arguments) throws UsageException {
        if (command == Command.INGEST && ingest.take(option, arguments)) {
            return;
        }
        switch (option) {
            case "warehouse" -> warehouse = arguments.value();
            case "catalog" -> settings.put("skep.catalog", arguments.value());
            case "database" -> database = arguments.value();
            case "e" -> sql = soleScript(arguments);
            case "f" -> file = Path.of(soleScript(arguments));
            case "i" -> initFiles.add(Path.of(arguments.value()));
            case "d", "define", "hivevar" -> arguments.assign(variables);
            case "hiveconf" -> arguments.assign(settings);
            case "format" -> format = RowFormat.named(arguments.value());
            case "keep-formulas" -> keepFormulas = true;
            case "dry-run" -> dryRun = true;
            case "service" -> requireCli(arguments.value());
            case "S", "silent" -> silent = true;
            case "v", "verbose" -> verbose = true;
            case "h", "H", "help" -> help = true;
            case "version" -> version = true;
            default -> throw arguments.unknownOption();
        }
    }

    private static void requireCli(String service) throws UsageException {
        if (!service.equals("cli")) {
            throw new UsageException("Hive's service '" + service
                    + "' is not supported. For hiveserver2 and metastore, there is skep serve.");
        }
    }

    private String soleScript(Arguments arguments) throws UsageException {
        if (command != Command.STATEMENTS || sql != null || file != null) {
            throw new Conflict();
        }
        return arguments.value();
    }
}
