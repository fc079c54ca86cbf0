package dev.skep.benchmark.suite;

import dev.skep.benchmark.engine.Command;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.report.Report;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Disk;
import dev.skep.benchmark.worker.Measurements;
import dev.skep.benchmark.worker.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// `skep test` on 100 small tests, against Hive on the first of them. Each makes two tables, inserts its own 20 rows,
/// runs a script with a window, an aggregate and a partitioned write, and checks the result. Both are whole processes.
public record TestsSuite(Workplace place) implements Suite {
    private static final String TASK = "Skep 100 tests, Hive one";
    private static final int TESTS = 100;
    private static final int ORDERS = 20;
    private static final int SKEP_RUNS = 5;
    private static final int HIVE_RUNS = 2;
    private static final List<String> FORMATS = List.of("TEXTFILE", "ORC", "PARQUET");
    private static final String SCRIPT = """
            INSERT OVERWRITE TABLE totals PARTITION (day = '${hivevar:day}')
            SELECT customer, sum(amount) FROM (
              SELECT *, row_number() OVER (PARTITION BY id ORDER BY version DESC) AS age FROM orders) versions
            WHERE age = 1 GROUP BY customer;
            """;

    @SuppressWarnings("InlineFormatString") // It reads best beside the script that it tests.
    private static final String TEST = """
            CREATE TABLE orders (id INT, version INT, customer STRING, amount INT);
            CREATE TABLE totals (customer STRING, total BIGINT) PARTITIONED BY (day STRING) STORED AS %s;
            INSERT INTO orders VALUES %s;
            SET hivevar:day=2025-06-01;
            SOURCE %s;
            SELECT customer, total FROM totals;
            -- expect rows:
            %s
            """;

    @Override
    public List<Engine> defaultPeers() {
        return place.hiveCommand().isEmpty() ? List.of() : List.of(Engine.HIVE);
    }

    @Override
    public Report run(List<Engine> peers) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(place.scratch().resolve("tests")).toAbsolutePath();
        Path script = Files.writeString(folder.resolve("totals.hql"), SCRIPT);
        var expected = new ArrayList<List<List<String>>>();
        while (expected.size() < TESTS) {
            expected.add(writeTest(expected.size(), script));
        }
        var results = new LinkedHashMap<String, Measurements>();
        // Skep exits with 0 only if it gave the rows that each test expects.
        List<Double> seconds = time(place.skep().with("test", folder.toString()), SKEP_RUNS);
        results.put("skep", Measurements.of(TASK, Outcome.Timed.of(seconds, expected.getFirst())));
        if (peers.contains(Engine.HIVE)) {
            // Not every way to run Hive knows SOURCE.
            String test = Files.readString(fileOf(0, script)).replace("SOURCE " + script + ";", SCRIPT);
            Command hive = place.hive(Files.writeString(folder.resolveSibling("one-test.hql"), test));
            results.put("hive", Measurements.of(TASK, Outcome.Timed.of(time(hive, HIVE_RUNS), hive.rows())));
        }
        var target = new Target.Speed("100 tests against one", "skep", "hive", List.of(TASK), 1, 0);
        return new Report("Users' tests", results, List.of(target));
    }

    /// Answers the rows that it expects. Each order comes twice, and its second version counts.
    private static List<List<String>> writeTest(int number, Path script) throws IOException {
        var random = new Random(number);
        var values = new StringJoiner(", ");
        var totals = new TreeMap<String, Integer>();
        for (int row = 0; row < ORDERS; row++) {
            String customer = "c" + random.nextInt(4);
            int amount = random.nextInt(1000);
            values.add("(%s, %s, '%s', %s)".formatted(row / 2, row % 2, customer, amount));
            if (row % 2 == 1) {
                totals.merge(customer, amount, Integer::sum);
            }
        }
        List<List<String>> rows = totals.entrySet().stream()
                .map(total -> List.of(total.getKey(), total.getValue().toString()))
                .toList();
        String table = rows.stream().map(row -> "-- " + String.join(" | ", row)).collect(Collectors.joining("\n"));
        Files.writeString(
                fileOf(number, script), TEST.formatted(FORMATS.get(number % FORMATS.size()), values, script, table));
        return rows;
    }

    private static Path fileOf(int number, Path script) {
        return script.resolveSibling("totals-" + number + ".test.hql");
    }

    private static List<Double> time(Command command, int runs) throws IOException, InterruptedException {
        var seconds = new ArrayList<Double>();
        while (seconds.size() < runs) {
            Disk.empty(command.home());
            seconds.add(command.run());
        }
        return seconds;
    }
}
