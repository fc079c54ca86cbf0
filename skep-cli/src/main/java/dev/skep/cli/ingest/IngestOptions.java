package dev.skep.cli.ingest;

import dev.skep.Appender;
import dev.skep.cli.process.Arguments;
import dev.skep.cli.process.Arguments.UsageException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The options that only `skep ingest` takes.
public final class IngestOptions {
    private static final String DELIMITER = "field.delim";
    private static final Map<String, String> FORMATS = Map.of("text", "TEXTFILE", "csv", "CSV", "json", "JSONFILE");

    boolean header;

    @Nullable
    String writer;

    long firstRecord = 1;
    private String table = "";
    private String format = "TEXTFILE";
    private final Map<String, String> properties = new HashMap<>();
    private long commitSeconds = 1;
    private long commitRows = Long.MAX_VALUE;

    /// Empty until it is given.
    public String table() {
        return table;
    }

    public void setTable(String target) {
        table = target;
    }

    /// Answers whether `option` is one of these.
    public boolean take(String option, Arguments arguments) throws UsageException {
        switch (option) {
            case "format" -> format = formatNamed(arguments.value());
            case "delimiter" -> properties.put(DELIMITER, character(arguments.value()));
            case "header" -> header = true;
            case "property" -> arguments.assign(properties);
            case "commit-seconds" -> commitSeconds = arguments.positiveNumber();
            case "commit-rows" -> commitRows = arguments.positiveNumber();
            case "writer" -> writer = arguments.value();
            case "first-record" -> firstRecord = arguments.positiveNumber();
            default -> {
                return false;
            }
        }
        return true;
    }

    private static String formatNamed(String name) throws UsageException {
        String format = FORMATS.get(name.toLowerCase(Locale.ROOT));
        if (format == null) {
            throw new UsageException("--format is text, csv or json, not '" + name + "'.");
        }
        return format;
    }

    private static String character(String written) throws UsageException {
        String character = written.replace("\\t", "\t");
        if (!character.matches("\\p{ASCII}")) {
            throw new UsageException("--delimiter is one ASCII character, or \\t, not '" + written + "'.");
        }
        return character;
    }

    boolean isCsv() {
        return format.equals("CSV");
    }

    char delimiter() {
        String given = properties.getOrDefault(DELIMITER, "");
        return !given.isEmpty() ? given.charAt(0) : isCsv() ? ',' : '\t';
    }

    Appender.Options forAppender() {
        var all = new HashMap<>(properties);
        all.put(DELIMITER, String.valueOf(delimiter()));
        return new Appender.Options(commitRows, Duration.ofSeconds(commitSeconds), writer, format, all);
    }
}
