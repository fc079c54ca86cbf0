package dev.skep.testing;

import dev.skep.Result;
import dev.skep.Sandbox;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.type.Column;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads expected rows from a file: CSV if its name says so, and otherwise what Hive's command line prints.
final class ExpectedFile {
    private ExpectedFile() {}

    /// A first line that names all of `columns`, in any order, is a header.
    static ExpectedRows read(Path file, List<Column> columns) {
        String text = TextFiles.read(file);
        var rows = new ArrayList<>(
                file.toString().toLowerCase(Locale.ROOT).endsWith(".csv")
                        ? csv(file, text, columns.size())
                        : tabSeparated(text, columns.size()));
        List<String> first = rows.isEmpty()
                ? List.of()
                : rows.getFirst().stream().map(String::valueOf).toList();
        if (first.size() == columns.size() && first.stream().allMatch(name -> RowDiff.position(columns, name) >= 0)) {
            return new ExpectedRows(first, rows.subList(1, rows.size()), true);
        }
        return new ExpectedRows(List.of(), rows, true);
    }

    private static List<List<@Nullable String>> tabSeparated(String text, int columns) {
        return text.lines()
                .filter(line -> columns == 1 || !line.isEmpty())
                .map(line -> Arrays.<@Nullable String>asList(line.split("\t", -1)))
                .toList();
    }

    /// By the engine's own reader, so that the file means what it would in a table.
    private static List<List<@Nullable String>> csv(Path file, String text, int columns) {
        String firstLine = text.strip().lines().findFirst().orElse("");
        boolean semicolons =
                columns > 1 && firstLine.split(";", -1).length == columns && firstLine.split(",", -1).length != columns;
        // One more than is needed, so that a cell too many is seen.
        String definition = IntStream.rangeClosed(0, columns)
                .mapToObj(column -> "`$" + column + "` STRING")
                .collect(Collectors.joining(", "));
        try (Sandbox sandbox = Sandbox.open(Map.of())) {
            sandbox.write("/expected/" + file.getFileName(), text);
            sandbox.session()
                    .run("CREATE EXTERNAL TABLE expected (%s) STORED AS CSV LOCATION '/expected'".formatted(definition)
                            + " TBLPROPERTIES ('field.delim' = '%s')".formatted(semicolons ? ";" : ","));
            try (Result result = sandbox.session().execute("SELECT * FROM expected")) {
                return ActualRows.of(result).rows().stream()
                        .map(row -> row.get(columns) == null ? row.subList(0, columns) : row)
                        .toList();
            }
        } catch (SkepException e) {
            throw new SkepException(ErrorCode.MALFORMED_DATA, "Cannot read " + file + ". " + e.problem(), null, e);
        }
    }
}
