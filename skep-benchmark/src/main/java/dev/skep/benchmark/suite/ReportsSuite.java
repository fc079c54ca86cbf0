package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.engine.Contender;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Everyday reports on a month of a shop's events. Unlike TPC-H's, the data has skew, NULLs, arrays and keys of mixed
/// types, and its files are not Skep's: DuckDB writes them, as Snappy Parquet with no buckets.
public final class ReportsSuite extends WarmSuite {
    private static final long EVENTS_PER_SCALE = 6_000_000;
    private static final String CACHED = "skep, cached";

    public ReportsSuite(Workplace place) {
        super(place);
    }

    @Override
    String title() {
        return "Reports on DuckDB's Parquet, column cache off unless cached";
    }

    /// In the order of `reports-data.sql`.
    @Override
    List<Table> tables(Engine engine) {
        return List.of(
                table(
                                "events",
                                "event_id BIGINT",
                                "user_id INT",
                                "session_id STRING",
                                "ts TIMESTAMP",
                                "kind STRING",
                                "product_id INT",
                                "url STRING",
                                "amount DOUBLE",
                                "country STRING",
                                "millis INT",
                                "tags ARRAY<STRING>")
                        .partitionedBy("dt", "STRING"),
                table("users", "id BIGINT", "plan STRING", "signup DATE", "city STRING"),
                table("products", "id BIGINT", "category STRING", "brand STRING", "price DECIMAL(10,2)"));
    }

    private Table table(String name, String... definitions) {
        List<Table.Column> columns = Arrays.stream(definitions)
                .map(definition -> definition.split(" ", 2))
                .map(parts -> new Table.Column(parts[0], parts[1]))
                .toList();
        return new Table(
                name, columns, Format.PARQUET, place.tables(Engine.DUCKDB).resolve(name), null, null);
    }

    @Override
    void prepare() throws IOException, InterruptedException {
        Files.createDirectories(place.tables(Engine.DUCKDB));
        String rows = Long.toString(Math.round(EVENTS_PER_SCALE * place.tpch().scale()));
        List<Task> sources = Queries.of("reports-data.sql", Engine.DUCKDB);
        var writes = new ArrayList<String>();
        for (Table table : tables(Engine.DUCKDB)) {
            String query = sources.get(writes.size()).timed().replace("${rows}", rows);
            writes.add(Engine.DUCKDB.dialect().insert(table, query));
        }
        place.launcher().run(Contender.of(Engine.DUCKDB).then("duckdb", writes), place.home(Engine.DUCKDB), List.of());
    }

    @Override
    List<Contender> contenders(Engine engine) {
        Contender standard = standard(engine);
        return switch (engine) {
            case SKEP -> List.of(standard, new Contender(CACHED, engine, List.of(), "", standard.setUp()));
            case DUCKDB -> List.of(standard);
            default -> List.of();
        };
    }

    @Override
    List<Task> tasks(Engine engine) {
        return Queries.of("reports.sql", engine);
    }

    @Override
    List<Target> targets() {
        List<String> all = Queries.names(tasks(Engine.SKEP));
        return List.of(
                new Target.Speed("Reports, cache off", "skep", "duckdb", all, 1, 0),
                new Target.Speed("Reports, cached", CACHED, "duckdb", all, 2, 0));
    }
}
