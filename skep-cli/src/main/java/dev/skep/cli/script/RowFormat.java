package dev.skep.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.Result;
import dev.skep.ResultFormat;
import dev.skep.Session;
import dev.skep.cli.display.Grid;
import dev.skep.cli.display.Visible;
import dev.skep.cli.process.Arguments.UsageException;
import dev.skep.cli.process.Streams;
import dev.skep.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/// The values of `--format`.
public enum RowFormat {
    /// What Hive's command line prints: tabs between values, and nothing escaped.
    HIVE,
    TABLE,
    TSV,
    CSV,
    JSON,
    MARKDOWN;

    public static final String NAMES = "table, tsv, csv, json, markdown or hive";

    public static RowFormat named(String name) throws UsageException {
        try {
            return valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException _) {
            throw new UsageException("The format must be " + NAMES + ", not '" + name + "'.");
        }
    }

    /// Gives the number of rows.
    long print(Result result, OutputStream out, Session session, Streams streams, boolean guardFormulas)
            throws IOException {
        OutputStream safe = streams.terminal() ? Visible.stream(out) : out;
        return switch (this) {
            case TABLE -> Grid.print(result, out, streams.terminal() ? streams.columns() : 0, streams.isStyled());
            case HIVE -> {
                if (Boolean.parseBoolean(session.setting("hive.cli.print.header"))) {
                    safe.write((String.join("\t", Column.names(result.columns())) + "\n").getBytes(UTF_8));
                }
                yield result.writeTo(safe);
            }
            case TSV, CSV, JSON, MARKDOWN -> ResultFormat.valueOf(name()).write(result, safe, guardFormulas);
        };
    }
}
