package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.engine.Contender;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.engine.StandaloneCluster;
import dev.skep.benchmark.report.Report;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Measurements;
import dev.skep.benchmark.worker.Outcome;
import dev.skep.benchmark.worker.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/// Skep on Spark against Spark SQL, on one standalone cluster with the same executors, over TPC-H and the layout suite.
///
/// No one set-up of Spark SQL is best at every query. So it runs twice: on the files that the single-machine suites
/// give it, and on tables of its own with its own buckets, statistics and cost-based planning. Skep is held against the
/// better time of the two, query by query.
public final class ClusterSuite implements Suite {
    private static final String SKEP = "skep on spark";
    private static final String PLAIN = "spark sql";
    private static final String TUNED = "spark sql, own buckets";
    private static final String BEST = "spark sql, best of both";

    private static final List<String> TUNING = List.of(
            "SET spark.sql.cbo.enabled=true",
            "SET spark.sql.cbo.joinReorder.enabled=true",
            "SET spark.sql.join.preferSortMergeJoin=false",
            "SET spark.sql.legacy.bucketedTableScan.outputOrdering=true");

    /// The driver's and the executors' code for launching a job runs once a job, so it takes many to compile it.
    private static final List<String> WARM_UP =
            Collections.nCopies(100, "SELECT max(o_custkey) FROM orders WHERE o_orderkey < 100");

    private final Workplace place;
    private final Map<String, WarmSuite> parts = new LinkedHashMap<>();

    public ClusterSuite(Workplace place) {
        this.place = place;
        parts.put("TPC-H", new TpchSuite(within("tpch"), Format.PARQUET));
        parts.put("Partitions and buckets", new LayoutSuite(within("layout")));
    }

    private Workplace within(String folder) {
        return new Workplace(place.tpch(), place.launcher(), place.scratch().resolve(folder), place.only(), List.of());
    }

    @Override
    public List<Engine> defaultPeers() {
        return List.of(Engine.SPARK);
    }

    @Override
    public Report run(List<Engine> peers) throws IOException, InterruptedException {
        SequencedMap<String, Map<String, Outcome>> outcomes = new LinkedHashMap<>();
        var targets = new ArrayList<Target>();
        int cores = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        String jars = place.launcher().sparkClassPath(place.scratch());
        try (var cluster = new StandaloneCluster(place.scratch().resolve("spark-home"), jars, cores)) {
            for (var part : parts.entrySet()) {
                WarmSuite suite = part.getValue();
                targets.add(new Target.Speed(
                        part.getKey() + " on Spark", SKEP, BEST, Queries.names(suite.tasks(Engine.SKEP)), 2, 0));
                if (chosen(suite, Engine.SKEP).isEmpty()) {
                    continue;
                }
                suite.load(Engine.SKEP);
                time(suite, skep(suite, cluster), outcomes);
                if (peers.contains(Engine.SPARK)) {
                    suite.load(Engine.SPARK);
                    time(suite, sparkSql(PLAIN, suite.standard(Engine.SPARK).setUp(), cluster), outcomes);
                    time(suite, sparkSql(TUNED, ownTables(suite), cluster), outcomes);
                }
            }
        }
        if (outcomes.containsKey(TUNED)) {
            var best = new LinkedHashMap<String, Outcome>();
            Stream.of(PLAIN, TUNED)
                    .flatMap(name -> outcomes.getOrDefault(name, Map.of()).entrySet().stream())
                    .forEach(task -> best.merge(task.getKey(), task.getValue(), ClusterSuite::faster));
            outcomes.put(BEST, best);
        }
        var results = new LinkedHashMap<String, Measurements>();
        // A driver's memory says little, so none is reported.
        outcomes.forEach((name, own) -> results.put(name, new Measurements(new LinkedHashMap<>(own), 0)));
        return new Report("A Spark cluster of two workers, on Parquet, column cache off", results, targets);
    }

    private static Outcome faster(Outcome one, Outcome other) {
        return one instanceof Outcome.Timed first
                        && !(other instanceof Outcome.Timed second && second.seconds() < first.seconds())
                ? one
                : other;
    }

    private List<Task> chosen(WarmSuite suite, Engine engine) {
        return suite.tasks(engine).stream()
                .filter(task -> place.only().matcher(task.name()).find())
                .toList();
    }

    private void time(WarmSuite suite, Contender contender, Map<String, Map<String, Outcome>> outcomes)
            throws IOException, InterruptedException {
        System.err.println("Timing " + contender.name());
        Engine engine = contender.engine();
        outcomes.computeIfAbsent(contender.name(), _ -> new LinkedHashMap<>())
                .putAll(place.launcher()
                        .run(contender.then(contender.name(), WARM_UP), suite.place.home(engine), chosen(suite, engine))
                        .outcomes());
    }

    /// What both engines are given.
    private static List<String> settings(StandaloneCluster cluster) {
        return List.of(
                "spark.master=" + cluster.master(),
                "spark.executor.memory=4g",
                "spark.executor.extraJavaOptions=-XX:+UseParallelGC",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "spark.locality.wait=0",
                // On loopback, compressing costs more than it saves.
                "spark.shuffle.compress=false",
                "spark.shuffle.checksum.enabled=false");
    }

    private static Contender skep(WarmSuite suite, StandaloneCluster cluster) {
        return suite.standard(Engine.SKEP)
                .then(
                        SKEP,
                        Stream.concat(
                                        Stream.of("skep.engine=spark", "spark.home=" + cluster.home()),
                                        settings(cluster).stream())
                                .map(setting -> "SET " + setting)
                                .toList());
    }

    private static Contender sparkSql(String name, List<String> setUp, StandaloneCluster cluster) {
        List<String> flags =
                settings(cluster).stream().map(setting -> "-D" + setting).toList();
        return new Contender(name, Engine.SPARK, flags, "", setUp);
    }

    /// Copies of the suite's tables, in a database where they have the same names.
    private static List<String> ownTables(WarmSuite suite) {
        var statements = new ArrayList<>(suite.standard(Engine.SPARK).setUp());
        statements.addAll(List.of("CREATE DATABASE own", "USE own"));
        for (Table table : suite.tables(Engine.SPARK)) {
            Table.Column partition = table.partition();
            Table.Buckets buckets = table.buckets();
            statements.add("CREATE TABLE %1$s USING parquet %2$s %3$s AS SELECT %4$s * FROM default.%1$s"
                    .formatted(
                            table.name(),
                            partition == null ? "" : "PARTITIONED BY (" + partition.name() + ")",
                            buckets == null
                                    ? ""
                                    : "CLUSTERED BY (%1$s) SORTED BY (%1$s) INTO %2$s BUCKETS"
                                            .formatted(buckets.key(), buckets.count()),
                            // Or every task would write a file for every bucket.
                            buckets == null
                                    ? ""
                                    : "/*+ REPARTITION(%s, %s) */".formatted(buckets.count(), buckets.key())));
            statements.add("ANALYZE TABLE " + table.name() + " COMPUTE STATISTICS FOR ALL COLUMNS");
        }
        statements.addAll(TUNING);
        return statements;
    }
}
