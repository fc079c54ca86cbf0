package dev.skep.cloud;

import static dev.skep.cloud.Site.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.Appender;
import dev.skep.Result;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.storage.Copier;
import dev.skep.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/// Statements on a warehouse that lies on each kind of remote storage.
@ParameterizedClass
@MethodSource("dev.skep.cloud.Site#available")
class RemoteTablesTest {
    @TempDir
    Path local;

    private final Site site;
    private final String home;
    private Warehouse warehouse;
    private Session session;

    RemoteTablesTest(Site.Kind kind) {
        site = new Site(kind);
        home = site.newFolder();
    }

    @BeforeEach
    void open() {
        warehouse = site.open(home + "/warehouse", local.resolve("catalog"));
        session = warehouse.session();
        session.define("home", home);
        session.define("local", local.toString());
    }

    @AfterEach
    void close() {
        warehouse.close();
        site.close();
        assertThat(site.memory.pendingUploads()).isZero();
    }

    private static String numbers(int count) {
        return "(SELECT pos + 1 AS n FROM (SELECT posexplode(split(space(" + (count - 1)
                + "), ' ')) AS (pos, v)) e) numbers";
    }

    @Test
    void writesAndReadsEachFormatInHivesLayout() {
        String unique = site.kind == Site.Kind.HDFS ? "" : "_*";
        for (String format : List.of("TEXTFILE", "ORC", "PARQUET", "AVRO")) {
            session.run("""
                    CREATE TABLE t (n INT, s STRING) PARTITIONED BY (p STRING)
                      CLUSTERED BY (n) SORTED BY (n) INTO 2 BUCKETS STORED AS %s;
                    INSERT INTO t SELECT n, md5(CAST(n AS STRING)), if(n > 5000, '10:30', NULL) FROM %s;
                    """.formatted(format, numbers(10_000)));
            assertThat(rows(session, "SELECT p != '10:30', sum(n), count(DISTINCT s) FROM t GROUP BY p ORDER BY 1"))
                    .containsExactly("false 37502500 5000", "true 12502500 5000");
            assertThat(rows(session, "SELECT s FROM t WHERE n = 1"))
                    .containsExactly("c4ca4238a0b923820dcc509a6f75849b");
            assertThat(site.files(home + "/warehouse/t"))
                    .containsExactly(
                            "p=10%3A30/000000_0" + unique,
                            "p=10%3A30/000001_0" + unique,
                            "p=__HIVE_DEFAULT_PARTITION__/000000_0" + unique,
                            "p=__HIVE_DEFAULT_PARTITION__/000001_0" + unique);
            session.run("DROP TABLE t");
            assertThat(site.files(home)).isEmpty();
        }
        assertThat(site.memory.copies()).isZero();
    }

    @Test
    void rewritesWithoutCopying() {
        session.run("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT, q INT);
                INSERT INTO t PARTITION (p = 1, q) VALUES (1, 1), (2, 2);
                INSERT INTO t PARTITION (p = 1, q = 1) VALUES (3);
                OPTIMIZE TABLE t;
                INSERT OVERWRITE TABLE t SELECT n * 10, p, q FROM t;
                DELETE FROM t WHERE n = 20;
                """);
        assertThat(rows(session, "SELECT * FROM t ORDER BY n")).containsExactly("10 1 1", "30 1 1");
        assertThat(site.files(home)).hasSize(1);
        assertThat(site.memory.copies()).isZero();
    }

    @Test
    void aRetriedTaskPublishesOnce() {
        session.run("""
                SET skep.engine=twice;
                CREATE TABLE t (n INT) PARTITIONED BY (p INT) CLUSTERED BY (n) INTO 1 BUCKETS;
                INSERT INTO t VALUES (1, 1), (2, 2);
                """);
        assertThat(rows(session, "SELECT * FROM t ORDER BY n")).containsExactly("1 1", "2 2");
        assertThat(site.files(home)).hasSize(2);
    }

    @Test
    void runsAScriptThatIsKeptThere() {
        Copier.writeText(site.storage(), home + "/shout.sh", "tr a-z A-Z\n");
        session.run("ADD FILE ${home}/shout.sh");
        assertThat(rows(session, "SELECT TRANSFORM (s) USING 'sh shout.sh' AS (t) FROM (SELECT 'bee' AS s) one"))
                .containsExactly("BEE");
        Path copy = Path.of(rows(session, "LIST FILES").getFirst());
        session.close();
        assertThat(copy).doesNotExist();
    }

    @Test
    void writesManyPartitionsAtOnce() {
        session.run("CREATE TABLE t (n INT) PARTITIONED BY (p INT); INSERT INTO t SELECT n, n FROM " + numbers(30));
        assertThat(rows(session, "SELECT count(*), sum(n) FROM t WHERE n = p")).containsExactly("30 465");
    }

    @Test
    void aFailedInsertLeavesNothing() {
        session.run("CREATE TABLE t (n TINYINT) PARTITIONED BY (p INT)");
        assertThatThrownBy(() ->
                        session.run("FROM " + numbers(200) + " INSERT INTO t SELECT 1, 1 INSERT INTO t SELECT n, 2"))
                .hasMessageContaining("128");
        assertThat(site.files(home)).isEmpty();
    }

    @Test
    void movesRowsBetweenLocalAndRemoteTables() throws IOException {
        Files.writeString(local.resolve("copied.txt"), "1\n");
        Files.writeString(local.resolve("moved.txt"), "2\n");
        session.run("""
                CREATE TABLE t (n INT);
                LOAD DATA LOCAL INPATH '${local}/copied.txt' INTO TABLE t;
                LOAD DATA INPATH '${local}/moved.txt' INTO TABLE t;
                INSERT OVERWRITE DIRECTORY '${home}/out' SELECT n + 10 FROM t;
                CREATE TABLE here (n INT) LOCATION '${local}/here';
                INSERT INTO here VALUES (0);
                LOAD DATA INPATH '${home}/out' OVERWRITE INTO TABLE here;
                """);
        assertThat(rows(session, "SELECT n FROM here ORDER BY n")).containsExactly("11", "12");
        assertThat(site.files(home)).containsExactly("warehouse/t/copied.txt", "warehouse/t/moved.txt");
        assertThat(local.resolve("copied.txt")).exists();
        assertThat(local.resolve("moved.txt")).doesNotExist();
    }

    @Test
    void writesPartitionsThatLieElsewhere() {
        session.run("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT);
                ALTER TABLE t ADD PARTITION (p = 1) LOCATION '${home}/elsewhere' PARTITION (p = 2) LOCATION '${local}/two';
                CREATE TABLE here (n INT) PARTITIONED BY (p INT) LOCATION '${local}/here';
                ALTER TABLE here ADD PARTITION (p = 1) LOCATION '${home}/away';
                INSERT INTO t VALUES (1, 1), (2, 2);
                INSERT OVERWRITE TABLE t SELECT n + 2, p FROM t;
                INSERT INTO t PARTITION (p = 2) VALUES (5);
                INSERT INTO here SELECT * FROM t;
                INSERT OVERWRITE TABLE here SELECT * FROM t;
                """);
        assertThat(rows(session, "SELECT * FROM here ORDER BY n")).containsExactly("3 1", "4 2", "5 2");
        assertThat(site.files(home))
                .map(file -> file.substring(0, file.indexOf('/')))
                .containsExactly("away", "elsewhere");
    }

    @Test
    void exportsAndImports() {
        session.run("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT);
                INSERT INTO t VALUES (1, 1);
                EXPORT TABLE t TO '${home}/export';
                INSERT INTO t VALUES (2, 2);
                EXPORT TABLE t TO '${home}/export';
                IMPORT TABLE u FROM '${home}/export';
                EXPORT TABLE u TO '${local}/export';
                IMPORT TABLE v FROM '${local}/export';
                """);
        assertThat(rows(session, "SELECT * FROM v ORDER BY n")).containsExactly("1 1", "2 2");
    }

    @Test
    void findsPartitionsAndKeepsEmptyOnes() {
        Copier.writeText(site.storage(), home + "/found/p=1/q=1/data", "1\n");
        Copier.writeText(site.storage(), home + "/found/p=2/q=1/data", "2\n");
        session.run("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT, q INT) LOCATION '${home}/found';
                MSCK REPAIR TABLE t;
                ALTER TABLE t ADD PARTITION (p = 3, q = 1);
                TRUNCATE TABLE t PARTITION (p = 1, q = 1);
                MSCK REPAIR TABLE t SYNC PARTITIONS;
                """);
        assertThat(rows(session, "SHOW PARTITIONS t")).containsExactly("p=1/q=1", "p=2/q=1", "p=3/q=1");
        assertThat(rows(session, "SELECT * FROM t")).containsExactly("2 2 1");
        session.run("DROP TABLE t");
        assertThat(site.files(home)).containsExactly("found/p=2/q=1/data");
    }

    @Test
    void followsTheDefaultFileSystem() {
        String root = Locations.root(home);
        String path = home.substring(root.length() - 1);
        session.set("fs.defaultFS", root);
        session.run("CREATE TABLE t LOCATION '" + path + "/plain' AS SELECT 1 AS n");
        session.run("dfs -cp " + path + "/plain " + Locations.scheme(root) + "://" + path + "/copy");
        assertThat(site.files(home))
                .map(file -> file.substring(0, file.indexOf('/')))
                .containsExactly("copy", "plain");
    }

    @Test
    void takesAppendedRowsAndTemporaryTables() {
        session.run("CREATE TABLE t (n BIGINT) STORED AS PARQUET; CREATE TEMPORARY TABLE passing AS SELECT 100 AS n");
        try (Appender appender = session.appender("t")) {
            for (long n = 1; n <= 3; n++) {
                appender.append(n);
                appender.commit();
            }
        }
        assertThat(rows(session, "SELECT sum(t.n + passing.n) FROM t CROSS JOIN passing"))
                .containsExactly("306");
        session.close();
        assertThat(site.files(home)).allMatch(file -> file.startsWith("warehouse/t/0"));
    }

    @Test
    void aRunningQueryKeepsTheFilesThatItListed() {
        for (String change :
                List.of("INSERT OVERWRITE TABLE t SELECT 0, p FROM t", "ALTER TABLE t RENAME TO u; DROP TABLE u")) {
            session.run("DROP TABLE IF EXISTS t; CREATE TABLE t (n INT) PARTITIONED BY (p INT); SET skep.threads=1");
            session.run("INSERT INTO t SELECT n, n % 4 FROM " + numbers(200_000));
            long sum = 0;
            try (Result running = session.execute("SELECT n FROM t");
                    Session other = warehouse.session()) {
                other.run(change);
                while (running.next()) {
                    sum += Long.parseLong(running.text(0));
                }
            }
            assertThat(sum).isEqualTo(20_000_100_000L);
            assertThat(site.files(home)).noneMatch(file -> file.contains(".skep"));
        }
    }

    @Test
    void aFileLoadedUnderAnotherSpellingOfItsOwnTableIsNotLost() {
        assumeTrue(site.kind != Site.Kind.MEMORY);
        String alias = home.replace("s3a:", "s3:")
                .replace("abfs:", "wasb:")
                .replace(".dfs.", ".blob.")
                .replace("127.0.0.1", "localhost");
        Copier.writeText(site.storage(), home + "/warehouse/t/rows", "1\n");
        session.run("CREATE TABLE t (n INT)");
        Runnable load = () -> session.run("LOAD DATA INPATH '" + alias + "/warehouse/t/rows' OVERWRITE INTO TABLE t");
        if (site.kind == Site.Kind.HDFS) {
            assertThatThrownBy(load::run).hasMessageContaining("is the same file as");
        } else {
            load.run();
        }
        assertThat(rows(session, "SELECT * FROM t")).containsExactly("1");
    }

    @Test
    void anUploadThatExpiredAfterItsCommitIsReportedAndNothingIsDeleted() throws IOException {
        assumeTrue(site.kind == Site.Kind.MEMORY);
        session.run("CREATE TABLE t AS SELECT 1 AS n");
        // The start and the one part of the upload, then a probe.
        site.faults.failAfter(3, true);
        assertThatThrownBy(() -> session.run("INSERT OVERWRITE TABLE t VALUES (2)"))
                .hasMessageContaining("is committed");
        site.faults.heal();
        site.memory.abortUploads("", _ -> true);

        assertThatThrownBy(() -> rows(session, "SELECT * FROM t")).hasMessageContaining("has expired");
        assertThat(site.files(home)).hasSize(1);
    }
}
