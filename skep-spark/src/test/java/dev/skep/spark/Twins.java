package dev.skep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Two warehouses that are given the same statements: one runs them on this machine, and the other on Spark.
final class Twins implements AutoCloseable {
    final Session local;
    final Session spark;
    final Path sparkFolder;
    private final Path localFolder;
    private final Warehouse localWarehouse;
    private final Warehouse sparkWarehouse;

    Twins(Path folder, Map<String, String> sparkSettings) {
        localFolder = folder.resolve("local");
        sparkFolder = folder.resolve("spark");
        localWarehouse = Warehouse.open(localFolder);
        sparkWarehouse = Warehouse.open(sparkFolder, sparkSettings);
        local = localWarehouse.session();
        spark = sparkWarehouse.session();
        spark.set("skep.engine", "spark");
    }

    /// The class path that another module's build has listed.
    static String classPath(String module, String list) {
        try {
            return Files.readString(Path.of("..", module, "target", list + "-classpath"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> rows(Session session, String script) {
        var rows = new ArrayList<String>();
        session.run(script, result -> {
            while (result.hasRows() && result.next()) {
                rows.add(row(result));
            }
        });
        return rows;
    }

    static String row(Result result) {
        return IntStream.range(0, result.columns().size())
                .mapToObj(column -> result.text(column) == null ? "NULL" : result.text(column))
                .collect(Collectors.joining("\t"));
    }

    void run(String script) {
        local.run(script);
        spark.run(script);
    }

    /// Answers the rows.
    List<String> assertSameInOrder(String script) {
        List<String> expected = rows(local, script);
        assertThat(rows(spark, script)).as(script).isEqualTo(expected);
        return expected;
    }

    List<String> assertSameRows(String script) {
        List<String> expected = rows(local, script).stream().sorted().toList();
        assertThat(rows(spark, script).stream().sorted().toList()).as(script).isEqualTo(expected);
        return expected;
    }

    void assertSameFailure(String script) {
        SkepException expected = failure(local, script);
        SkepException actual = failure(spark, script);
        assertThat(actual.code()).isEqualTo(expected.code());
        assertThat(actual.getMessage()).isEqualTo(expected.getMessage());
    }

    static SkepException failure(Session session, String script) {
        try {
            rows(session, script);
        } catch (SkepException e) {
            return e;
        }
        throw new AssertionError("This did not fail: " + script);
    }

    /// The table has files of the same names, and no others, with the same rows in the same order.
    void assertSameFiles(String table) {
        String folder = local.currentDatabase().equals("default") ? table : local.currentDatabase() + ".db/" + table;
        assertThat(files(sparkFolder.resolve(folder))).isNotEmpty().isEqualTo(files(localFolder.resolve(folder)));
        String query = "SELECT regexp_replace(INPUT__FILE__NAME, '.*/%1$s/', ''), * FROM %1$s".formatted(table);
        List<String> expected = rows(local, query);
        assertThat(rows(spark, "SET skep.engine=local;" + query + ";SET skep.engine=spark")
                        .equals(expected))
                .as("the rows of %s's files are the same", table)
                .isTrue();
    }

    static List<String> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (localWarehouse) {
            sparkWarehouse.close();
        }
    }
}
