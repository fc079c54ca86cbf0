package dev.skep.spark;

import static dev.skep.spark.Twins.failure;
import static dev.skep.spark.Twins.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Result;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What must hold whether Spark's tasks run in this process or in others.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(600)
abstract class OnAnyMaster {
    static final int VISITS = 200_000;
    /// Many tasks, and nothing by way of the driver, as on large tables.
    static final String AS_IF_LARGE =
            "SET skep.split.size=256KB; SET skep.spark.task.size=1MB; SET skep.spark.broadcast.size=0;";

    Twins twins;

    abstract Map<String, String> start(Path folder) throws Exception;

    @BeforeAll
    void createTables(@TempDir Path folder) throws Exception {
        System.setProperty("skep.spark.classpath", Twins.classPath("skep-spark-bridge", "spark"));
        System.setProperty("skep.udf.classpath", Twins.classPath("skep-udf", "hive"));
        twins = new Twins(folder, start(folder));
        twins.run("""
                CREATE TABLE visits (id INT, hive INT, grams DECIMAL(7,2), note STRING, tags ARRAY<STRING>)
                  CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS;
                INSERT INTO visits
                  SELECT n, n * 7919 %% 1000, n %% 9973 / 4, if(n %% 11 = 0, NULL, md5(n)), array('a', n %% 3)
                  FROM (SELECT posexplode(split(space(%d), ' ')) AS (n, blank)) numbers;
                CREATE TABLE hives (hive INT, yard STRING) STORED AS ORC;
                INSERT INTO hives SELECT id, concat('yard', id %% 5) FROM visits WHERE id < 990;
                CREATE TABLE days (id INT) PARTITIONED BY (yard STRING) STORED AS PARQUET;
                INSERT INTO days SELECT id, concat('yard', id %% 5) FROM visits WHERE id < 5000
                """.formatted(VISITS - 1));
    }

    @BeforeEach
    void reset() {
        twins.run("RESET");
        twins.spark.set("skep.engine", "spark");
    }

    @AfterAll
    void closeWarehouses() {
        twins.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", AS_IF_LARGE + "SET skep.optimizer.disabled=broadcast-join;", AS_IF_LARGE})
    void everyEdgeGivesTheLocalRows(String settings) {
        twins.run(settings);
        assertThat(twins.assertSameRows("SELECT count(*), count(note), max(id) FROM visits"))
                .containsExactly(VISITS + "\t" + (VISITS - Math.ceilDiv(VISITS, 11)) + "\t" + (VISITS - 1));
        for (String query : List.of(
                "SELECT hive, sum(grams), count(DISTINCT note) FROM visits GROUP BY hive",
                "SELECT yard, sum(grams) FROM visits JOIN hives USING (hive) WHERE yard > 'yard2' GROUP BY yard",
                "SELECT count(*), count(yard), count(id) FROM visits FULL JOIN hives USING (hive)",
                "SELECT sum(a.grams * b.hive) FROM visits a JOIN visits b ON a.id = b.id",
                "SELECT sum(a.grams), count(*) FROM visits a JOIN visits b ON a.id = b.id + b.hive",
                "SELECT id FROM (SELECT id, rank() OVER (PARTITION BY hive ORDER BY id) r FROM visits) v WHERE r = 2",
                "SELECT tag, count(*) FROM visits LATERAL VIEW explode(tags) t AS tag GROUP BY tag",
                "SELECT id FROM days WHERE id < 9 UNION ALL SELECT count(*) FROM hives UNION ALL SELECT 1",
                "WITH v AS (SELECT hive, max(id) m FROM visits GROUP BY hive) SELECT * FROM v a JOIN v b ON a.m = b.m + 1",
                "SELECT count(*), sum(id) FROM visits WHERE hive IN (SELECT hive FROM hives WHERE yard = 'nowhere')")) {
            assertThat(twins.assertSameRows(query)).isNotEmpty();
        }
        assertThat(twins.assertSameInOrder("SELECT note, id, tags FROM visits ORDER BY note DESC, id"))
                .hasSize(VISITS);
        assertThat(twins.assertSameInOrder("SELECT * FROM visits ORDER BY grams DESC, id LIMIT 7"))
                .hasSize(7);
        assertThat(twins.assertSameInOrder("SELECT id FROM visits WHERE hive = 5 LIMIT 100, 90"))
                .hasSize(90);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", AS_IF_LARGE})
    void writesTheLocalBucketFiles(String settings) {
        twins.run(settings + """
                DROP TABLE IF EXISTS unsorted; DROP TABLE IF EXISTS parted;
                CREATE TABLE unsorted (id INT, note STRING) CLUSTERED BY (note) INTO 5 BUCKETS STORED AS ORC;
                CREATE TABLE parted (id INT, grams DECIMAL(7,2)) PARTITIONED BY (part INT)
                  CLUSTERED BY (id) SORTED BY (id DESC) INTO 3 BUCKETS STORED AS PARQUET;
                INSERT INTO unsorted SELECT id, note FROM visits;
                FROM visits
                  INSERT OVERWRITE TABLE parted SELECT id, grams, hive % 3
                  INSERT INTO unsorted SELECT id, note WHERE id = 12;
                DELETE FROM parted WHERE id % 10 = 0""");
        twins.assertSameFiles("unsorted");
        twins.assertSameFiles("parted");
        assertThat(rows(twins.spark, "SELECT count(*) FROM parted WHERE id >= 0"))
                .containsExactly("" + VISITS * 9 / 10);
    }

    @Test
    void tasksFindThatAFileIsNotInItsBucket(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("000000_0"), "2\n3\n4\n");
        Files.writeString(folder.resolve("000001_0"), "1\n5\n");
        twins.spark.run("""
                CREATE EXTERNAL TABLE claimed (n INT) CLUSTERED BY (n) INTO 2 BUCKETS LOCATION '%s'
                  TBLPROPERTIES ('bucketing_version' = '1')""".formatted(folder));
        assertThat(rows(twins.spark, "SELECT n FROM claimed WHERE n = 3")).containsExactly("3");
    }

    @Test
    void aSmallInputThatGrowsLargeGoesToTheExecutors() {
        assertThat(twins.assertSameRows("""
                SELECT md5(n), m FROM (SELECT max(hive) m FROM hives JOIN visits USING (hive)) one
                LATERAL VIEW posexplode(split(space(299999), ' ')) t AS n, blank""")).hasSize(300_000);
    }

    @Test
    void spillsWhatDoesNotFit() {
        twins.spark.run(AS_IF_LARGE + "SET skep.memory.limit=8MB");
        twins.assertSameRows("SELECT count(*), max(a.note) FROM visits a JOIN visits b ON a.note = b.note");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", AS_IF_LARGE})
    void explainAnalyzeSumsTheTasksAndShowsFiltersPruning(String settings) {
        String plan = String.join("\n", rows(twins.spark, settings + """
                SET skep.optimizer.disabled=single-stage;
                EXPLAIN ANALYZE SELECT count(*) FROM days JOIN hives USING (yard) WHERE hive = 3"""));
        assertThat(plan).contains("skipping by statistics: 1000").contains("run-time filters: 4 splits, then 0 rows");
    }

    @Test
    void errorsKeepTheirCodeAndMessage(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("scale"), "1\n2\nheavy\n");
        twins.run("CREATE EXTERNAL TABLE weights (grams INT) LOCATION '" + folder + "'");
        twins.assertSameFailure("SELECT sum(grams) FROM weights");
        twins.assertSameFailure("SELECT id * 2147483647 FROM visits WHERE id = 2");
        twins.assertSameFailure("SELECT TRANSFORM (hive) USING 'echo stung >&2; exit 3' AS (h) FROM hives");
        assertThat(failure(twins.spark, "SELECT sum(grams) FROM weights").code())
                .isEqualTo(ErrorCode.MALFORMED_DATA);
    }

    @Test
    void shipsScriptsAndFilesAndAgainWhenTheyChange(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("tag.sh"), "#!/bin/sh\nsed \"s/^/$(cat prefix)/\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        Path prefix = Files.writeString(folder.resolve("prefix"), "yard1");
        twins.run("ADD FILE " + script + " " + prefix);
        String query = "SELECT TRANSFORM (hive) USING 'tag.sh' AS (h) FROM hives WHERE hive = 7";
        assertThat(rows(twins.spark, query)).containsExactly("yard17");
        assertThat(rows(twins.spark, "SELECT count(*) FROM hives WHERE in_file(yard, '" + prefix + "')"))
                .containsExactly("198");
        Files.writeString(prefix, "moor");
        assertThat(rows(twins.spark, query)).containsExactly("moor7");
        twins.run("DELETE FILE " + script + " " + prefix);
    }

    @Test
    void shipsUsersFunctions(@TempDir Path folder) throws IOException {
        Path source = Files.copy(
                Path.of("../skep-udf/src/test/resources/dev/skep/udf/Apiary.java.txt"), folder.resolve("Apiary.java"));
        String classes = folder.resolve("classes").toString();
        String jar = folder.resolve("apiary.jar").toString();
        tool(
                "javac",
                "-nowarn",
                "-proc:none",
                "-cp",
                System.getProperty("skep.udf.classpath"),
                "-d",
                classes,
                source.toString());
        tool("jar", "cf", jar, "-C", classes, ".");
        twins.spark.run("""
                CREATE FUNCTION twice AS 'Apiary$Twice' USING JAR '%s';
                CREATE TEMPORARY FUNCTION product AS 'Apiary$Product';
                CREATE TEMPORARY FUNCTION count_to AS 'Apiary$CountTo'""".formatted(jar));
        assertThat(rows(twins.spark, "SELECT twice(yard), twice(hive) FROM hives WHERE hive = 4"))
                .containsExactly("yard4yard4\t8");
        assertThat(rows(twins.spark, AS_IF_LARGE + "SELECT product(id) FROM visits WHERE id BETWEEN 1 AND 5"))
                .containsExactly("120");
        assertThat(rows(twins.spark, "SELECT reflect('Apiary', 'greet', yard) FROM hives WHERE hive = 3"))
                .containsExactly("hello yard3");
        twins.spark.run("CREATE TEMPORARY FUNCTION flushing AS 'Apiary$Flushing'");
        assertThat(failure(twins.spark, "SELECT flushing(if(hive = 3, 'south', yard)) FROM hives"))
                .hasMessageContaining("cannot flush");
        assertThat(rows(twins.spark, "SELECT count_to(hive) FROM hives WHERE hive = 3"))
                .containsSubsequence("1", "2", "3");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.out, arguments))
                .isZero();
    }

    @Test
    void aRetriedTaskPublishesOnce(@TempDir Path folder) {
        twins.spark.run(AS_IF_LARGE + """
                CREATE TABLE retried AS SELECT TRANSFORM (id, note) USING 'cat; ! mkdir %s/failed 2>/dev/null'
                  AS (id INT, note STRING) FROM visits""".formatted(folder));
        assertThat(folder.resolve("failed")).exists();
        assertThat(rows(twins.spark, "SELECT count(*), count(DISTINCT id) FROM retried"))
                .containsExactly(VISITS + "\t" + VISITS);
    }

    @Test
    void cancelStopsTheJobAndItsScripts(@TempDir Path folder) throws Exception {
        Path started = folder.resolve("pid");
        var running = CompletableFuture.supplyAsync(() -> failure(
                twins.spark,
                "INSERT INTO hives SELECT TRANSFORM (hive) USING 'echo $$ >%1$s.new; mv %1$s.new %1$s; exec sleep 600' AS (a, b) FROM hives"
                        .formatted(started)));
        await(() -> Files.exists(started));
        twins.spark.cancel();
        assertThat(running.get().code()).isEqualTo(ErrorCode.CANCELLED);
        long script = Long.parseLong(Files.readString(started).strip());
        await(() -> ProcessHandle.of(script).isEmpty());
        assertThat(rows(twins.spark, "SELECT count(*) FROM hives WHERE hive >= 0"))
                .containsExactly("990");
    }

    @Test
    void aTimeLimitStopsTheJob() {
        SkepException failure = failure(
                twins.spark,
                "SET hive.query.timeout.seconds=1; SELECT TRANSFORM (hive) USING 'exec sleep 600' AS (h) FROM hives");
        assertThat(failure).hasMessageStartingWith("Query timed out after 1.0 seconds.");
    }

    /// The last file cannot be read, so the first rows arrive only if its task has not yet run.
    @Test
    void rowsArriveBeforeTheLastTasksRun(@TempDir Path folder) throws IOException {
        for (int i = 10; i < 40; i++) {
            Files.writeString(folder.resolve("part" + i), (i + "\n").repeat(200_000));
        }
        Files.writeString(folder.resolve("part99"), "wasp\n");
        twins.spark.run(AS_IF_LARGE + "CREATE EXTERNAL TABLE long_list (n INT) LOCATION '" + folder + "'");
        try (Result result = twins.spark.execute("SELECT n, repeat('x', 40) FROM long_list")) {
            assertThat(result.next()).isTrue();
            assertThat(result.text(0)).isEqualTo("10");
        }
    }

    @Test
    void aReaderKeepsItsSnapshotWhileTheTableIsOverwritten() {
        twins.spark.run(AS_IF_LARGE + "CREATE TABLE changing AS SELECT id, repeat(note, 2) FROM visits");
        try (Result result = twins.spark.execute("SELECT id, space(300) FROM changing")) {
            assertThat(result.next()).isTrue();
            twins.spark.run("SET skep.engine=local; INSERT OVERWRITE TABLE changing VALUES (1, 'new')");
            int count = 1;
            while (result.next()) {
                count++;
            }
            assertThat(count).isEqualTo(VISITS);
        }
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(5);
        }
    }
}
