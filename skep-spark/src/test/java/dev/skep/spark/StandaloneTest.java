package dev.skep.spark;

import static dev.skep.spark.Twins.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.data.Tpch;
import dev.skep.benchmark.engine.Dialect;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.engine.StandaloneCluster;
import dev.skep.benchmark.suite.TpchSuite;
import dev.skep.benchmark.worker.Task;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A real master and two workers, whose executors have only what the driver ships. `.ci/spark` runs it.
@EnabledIfSystemProperty(named = "skep.spark.acceptance", matches = ".+")
class StandaloneTest extends OnAnyMaster {
    private static final Path SEEDS = Path.of(System.getProperty("skep.spark.acceptance", ""), "seeds");
    private static final double SCALE = 0.02;

    private StandaloneCluster cluster;
    private Map<String, String> settings;

    @Override
    Map<String, String> start(Path folder) throws IOException, InterruptedException {
        cluster = new StandaloneCluster(folder.resolve("spark-home"), System.getProperty("skep.spark.classpath"), 1);
        settings = Map.of(
                "spark.master", cluster.master(),
                "spark.home", cluster.home().toString(),
                "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1",
                "spark.stage.maxConsecutiveAttempts", "8",
                "spark.shuffle.io.maxRetries", "0",
                "spark.speculation", "true",
                "spark.speculation.quantile", "0.5",
                "spark.speculation.minTaskRuntime", "2s",
                "spark.speculation.efficiency.enabled", "false");
        return settings;
    }

    @AfterAll
    void stopCluster() throws IOException {
        cluster.close();
    }

    static List<String> scenarios() {
        return Stream.of(SEEDS.toFile().list())
                .filter(name -> name.endsWith(".hql"))
                .map(name -> name.replaceFirst("\\..*", ""))
                .distinct()
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void acceptanceScriptsPrintWhatHivePrintedAndWriteTheLocalFiles(String scenario, @TempDir Path folder)
            throws IOException {
        try (var own = new Twins(folder, settings)) {
            own.run("SET skep.lenient=true; SET hivevar:data=" + SEEDS.resolve("data"));
            for (String name : Stream.of(SEEDS.toFile().list()).sorted().toList()) {
                if (name.startsWith(scenario + ".") && name.endsWith(".hql")) {
                    String script = Files.readString(SEEDS.resolve(name));
                    own.local.run(script);
                    assertThat(printed(own.spark, script))
                            .isEqualTo(Files.readString(SEEDS.resolve(name.replace(".hql", ".out"))));
                }
            }
            for (String table : rows(own.local, "SHOW TABLES")) {
                if (rows(own.local, "SHOW CREATE TABLE " + table).toString().contains("CLUSTERED BY")) {
                    own.assertSameFiles(table);
                }
            }
        }
    }

    private static String printed(Session session, String script) {
        var out = new ByteArrayOutputStream();
        session.run(script, result -> {
            try {
                result.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void tpchGivesTheLocalBucketsAndRows(@TempDir Path folder) {
        var tpch = new Tpch(SCALE, folder.resolve("text"));
        Dialect hive = Engine.SKEP.dialect();
        try (var own = new Twins(folder, settings)) {
            own.run("SET skep.split.size=1MB");
            for (String name : Tpch.tableNames()) {
                Table text = tpch.text(name);
                String key = text.columns().getFirst().name();
                own.run(String.join(";", hive.declare(text)));
                own.run("CREATE TABLE %1$s (%2$s) CLUSTERED BY (%3$s) SORTED BY (%3$s) INTO 4 BUCKETS STORED AS PARQUET"
                        .formatted(name, text.listColumns(Table.Column::toString), key));
                own.run("INSERT INTO " + name + " SELECT * FROM " + text.name());
                own.assertSameFiles(name);
            }
            List<Task> queries = TpchSuite.queries(Engine.SKEP, SCALE);
            assertThat(queries).hasSize(22);
            queries.forEach(query -> own.assertSameRows(query.timed()));
            own.run(AS_IF_LARGE + "SET skep.optimizer.disabled=single-stage");
            queries.forEach(query -> own.assertSameRows(query.timed()));
        }
    }

    /// The executor dies with files half written, and with blocks that the other one has yet to fetch.
    @Test
    void anExecutorKilledInMidInsertChangesNothing() throws Exception {
        twins.run(
                AS_IF_LARGE
                        + "CREATE TABLE survivor (id INT, note STRING) CLUSTERED BY (id) SORTED BY (id) INTO 16 BUCKETS STORED AS ORC");
        String insert = "INSERT OVERWRITE TABLE survivor SELECT id, concat(sha2(note, 256), note) FROM visits";
        twins.local.run(insert);
        awaitBothExecutors();
        long before = System.currentTimeMillis();
        var running = CompletableFuture.runAsync(() -> twins.spark.run(insert));
        await(() -> running.isDone() || holdsAFreshFile(twins.sparkFolder.toFile(), before));
        killAnExecutor();
        assertThat(running).isNotDone();
        running.get();
        twins.assertSameFiles("survivor");
    }

    /// The script's rows are lost after the write has begun, and cannot be trusted to come out the same again.
    @Test
    void aLostStageThatCannotBeRepeatedStartsTheStatementAfresh() throws Exception {
        twins.spark.run(AS_IF_LARGE
                + "CREATE TABLE lottery (id INT, ticket STRING) CLUSTERED BY (ticket) INTO 16 BUCKETS STORED AS ORC");
        awaitBothExecutors();
        long before = System.currentTimeMillis();
        var running = CompletableFuture.runAsync(() ->
                twins.spark.run("INSERT INTO lottery SELECT id, reflect('java.util.UUID', 'randomUUID') FROM visits"));
        await(() -> running.isDone() || holdsAFreshFile(twins.sparkFolder.toFile(), before));
        killAnExecutor();
        assertThat(running).isNotDone();
        running.get();
        assertThat(rows(twins.spark, "SELECT count(*), count(DISTINCT id) FROM lottery"))
                .containsExactly(VISITS + "\t" + VISITS);
    }

    @Test
    void anExecutorKilledWhileAResultStreamsChangesNothing() throws Exception {
        awaitBothExecutors();
        twins.spark.run("SET skep.spark.broadcast.size=0");
        try (Result result = twins.spark.execute("SELECT id, space(500) FROM visits ORDER BY id")) {
            int id = 0;
            for (; result.next(); id++) {
                assertThat(result.get(0)).isEqualTo(id);
                if (id == 0) {
                    killAnExecutor();
                }
            }
            assertThat(id).isEqualTo(VISITS);
        }
    }

    @Test
    void aSpeculativeAttemptPublishesInPlaceOfAStraggler(@TempDir Path folder) throws Exception {
        awaitBothExecutors();
        twins.spark.run(AS_IF_LARGE + """
                CREATE TABLE raced AS SELECT TRANSFORM (id, note) USING 'cat; ! mkdir %s/slow 2>/dev/null || exec sleep 600'
                  AS (id INT, note STRING) FROM visits""".formatted(folder));
        assertThat(folder.resolve("slow")).exists();
        assertThat(rows(twins.spark, "SELECT count(*), count(DISTINCT id) FROM raced"))
                .containsExactly(VISITS + "\t" + VISITS);
    }

    /// Until each has run a task.
    private void awaitBothExecutors() throws Exception {
        await(() -> rows(
                                twins.spark,
                                AS_IF_LARGE
                                        + "SELECT DISTINCT pid FROM (SELECT TRANSFORM (id) USING 'echo $PPID' AS (pid) FROM visits) t")
                        .size()
                == 2);
    }

    private void killAnExecutor() {
        assertThat(cluster.executors().getFirst().destroyForcibly()).isTrue();
    }

    /// Whether a task has begun to write. Files come and go meanwhile, which `Files.walk` would fail on.
    private static boolean holdsAFreshFile(File folder, long since) {
        File[] children = folder.listFiles();
        return children == null
                ? folder.getName().matches("\\p{XDigit}{8,}-\\d+") && folder.lastModified() > since
                : Stream.of(children).anyMatch(child -> holdsAFreshFile(child, since));
    }
}
