package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.data.Tpch;
import dev.skep.benchmark.engine.Contender;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Task;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// TPC-H's 22 queries, on files that Skep wrote with `lineitem` and `orders` bucketed and sorted by the order's key.
public final class TpchSuite extends WarmSuite {
    private static final int QUERY_COUNT = 22;
    private static final int BUCKETS = 8;
    private static final Map<String, String> BUCKET_KEYS = Map.of("lineitem", "l_orderkey", "orders", "o_orderkey");

    private final Format format;

    /// @param format Parquet or ORC
    public TpchSuite(Workplace place, Format format) {
        super(place);
        this.format = format;
    }

    @Override
    public List<Engine> defaultPeers() {
        return List.of(format == Format.ORC ? Engine.TRINO : Engine.DUCKDB);
    }

    @Override
    String title() {
        return "TPC-H on " + (format == Format.ORC ? "ORC" : "Parquet") + ", column cache off unless cached";
    }

    @Override
    List<Load> loads(Engine engine) {
        return engine == Engine.SKEP
                ? Tpch.tableNames().stream().map(this::load).toList()
                : List.of();
    }

    private Load load(String name) {
        Table text = place.tpch().text(name);
        Table table = text.copy(name, format, place.tables(Engine.SKEP));
        String key = BUCKET_KEYS.get(name);
        return Load.copy(text, key == null ? table : table.bucketedBy(key, BUCKETS, 2));
    }

    @Override
    List<Table> tables(Engine engine) {
        return loads(Engine.SKEP).stream().map(Load::target).toList();
    }

    @Override
    List<Contender> contenders(Engine engine) {
        if (!engine.dialect().supports(format)) {
            return List.of();
        }
        Stream<Contender> inMemory = Stream.empty();
        if (format == Format.PARQUET && engine == Engine.SKEP) {
            inMemory = Stream.of(new Contender(
                    "skep, cached", engine, List.of(), "", standard(engine).setUp()));
        } else if (engine == Engine.DUCKDB) {
            // A temporary table hides the view of the same name.
            List<String> copies = Tpch.tableNames().stream()
                    .map("CREATE TEMPORARY TABLE %1$s AS FROM %1$s"::formatted)
                    .toList();
            inMemory = Stream.of(standard(engine).then("duckdb, own tables", copies));
        }
        return Stream.concat(super.contenders(engine).stream(), inMemory).toList();
    }

    @Override
    List<Task> tasks(Engine engine) {
        return queries(engine, place.tpch().scale());
    }

    /// The generator's library has the queries. `tpch.sql` restates those that only Trino accepts as they are.
    public static List<Task> queries(Engine engine, double scale) {
        var tasks = new LinkedHashMap<String, Task>();
        for (int number = 1; number <= QUERY_COUNT; number++) {
            String sql = Queries.resource("/io/trino/tpch/queries/q" + number + ".sql");
            tasks.put("Q" + number, Task.query("Q" + number, number == 11 ? scaleFraction(sql, scale) : sql));
        }
        Queries.of("tpch.sql", engine).forEach(task -> tasks.put(task.name(), task));
        return List.copyOf(tasks.values());
    }

    /// The specification divides Q11's threshold by the scale.
    private static String scaleFraction(String sql, double scale) {
        BigDecimal fraction = new BigDecimal("0.0001").divide(BigDecimal.valueOf(scale), new MathContext(4));
        return sql.replace("0.0001", fraction.toPlainString());
    }

    @Override
    List<Target> targets() {
        List<String> all = Queries.names(tasks(Engine.SKEP));
        return format == Format.ORC
                ? List.of(new Target.Speed("TPC-H on ORC", "skep", "trino", all, 4, 0))
                : List.of(
                        new Target.Speed("TPC-H on Parquet, cache off", "skep", "duckdb", all, 1, 0),
                        new Target.Speed("TPC-H on Parquet, cached", "skep, cached", "duckdb", all, 2, 0));
    }
}
