package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.DryRun.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
    @TempDir
    Path folder;

    private void really(String script) {
        try (Warehouse warehouse = Warehouse.open(folder.resolve("warehouse"));
                Session session = warehouse.session()) {
            session.run(script);
        }
    }

    /// Each finding but the sound ones, as its line and what it is.
    private List<String> check(String script) {
        var found = new ArrayList<String>();
        try (DryRun run = DryRun.open(folder.resolve("warehouse").toString(), Map.of())) {
            run.session().define("here", folder.toString());
            run.check(script, null, finding -> {
                switch (finding) {
                    case Finding.Sound _ -> {}
                    case Finding.Refused(ScriptFailure failure) ->
                        found.add(failure.place() + " " + failure.error().code());
                    case Finding.Unchecked(ScriptFailure failure) -> found.add(failure.place() + " unchecked");
                    case Finding.Undefined(ScriptPlace place, String name) -> found.add(place + " ${" + name + "}");
                }
            });
        }
        return found.stream()
                .map(line -> line.replace("line ", "").replace(folder + "/", ""))
                .toList();
    }

    private Map<Path, String> everything() throws IOException {
        var all = new TreeMap<Path, String>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                all.put(path, Files.isDirectory(path) ? "" : Arrays.toString(Files.readAllBytes(path)));
            }
        }
        return all;
    }

    @Test
    void followsAScriptOnTopOfTheCatalogAndChangesNothing() throws IOException {
        really("""
                CREATE TABLE old (id INT) PARTITIONED BY (p INT) STORED AS ORC;
                INSERT INTO old VALUES (1, 1), (2, 2);
                CREATE TABLE plain AS SELECT 1 AS id;
                """);
        Files.writeString(folder.resolve("in.txt"), "7\n");
        Map<Path, String> before = everything();
        assertThat(check("""
                ALTER TABLE old ADD COLUMNS (note STRING);
                ALTER TABLE old RENAME TO renamed;
                ALTER TABLE renamed PARTITION (p = 2) RENAME TO PARTITION (p = 3);
                SELECT note FROM renamed;
                SELECT * FROM old;
                ALTER TABLE renamed PARTITION (p = 2) SET FILEFORMAT TEXTFILE;
                CREATE DATABASE d; USE d;
                CREATE TEMPORARY TABLE t AS SELECT id + 1 AS next FROM default.renamed;
                CREATE TABLE c AS SELECT * FROM t; CREATE VIEW v AS SELECT next FROM c;
                SELECT id FROM v;
                LOAD DATA INPATH '${here}/in.txt' OVERWRITE INTO TABLE default.plain;
                LOAD DATA INPATH '${here}/in.txt' INTO TABLE default.plain;
                DELETE FROM default.renamed WHERE id = 1; TRUNCATE TABLE default.plain; DROP TABLE default.renamed;
                INSERT OVERWRITE DIRECTORY '${here}/out' SELECT TRANSFORM (next) USING 'touch ${here}/ran' FROM v;
                SELECT reflect('java.lang.System', 'setProperty', 'dry.run.ran', 'yes');
                EXPORT TABLE c TO '${here}/export'; IMPORT TABLE back FROM '${here}/export'; SELECT next FROM back;
                dfs -rm -r ${here}/warehouse/plain;
                USE default; DROP DATABASE d CASCADE; USE d;
                """))
                .containsExactly(
                        "5 TABLE_NOT_FOUND",
                        "6 PARTITION_NOT_FOUND",
                        "10 COLUMN_NOT_FOUND",
                        "12 IO",
                        "18 DATABASE_NOT_FOUND");
        assertThat(everything()).isEqualTo(before);
        assertThat(System.getProperty("dry.run.ran")).isNull();
    }

    @Test
    void makesNoWarehouse() {
        assertThat(check("CREATE TABLE t (n INT); INSERT INTO t VALUES (1, 2)")).containsExactly("1 INVALID_STATEMENT");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void readsNoData() throws IOException {
        really("CREATE TABLE t (n INT) CLUSTERED BY (n) INTO 2 BUCKETS STORED AS PARQUET");
        Files.writeString(folder.resolve("warehouse/t/000000_0"), "This is no Parquet file.");
        assertThat(check("SELECT count(*) FROM t; SELECT * FROM t a JOIN t b ON a.n = b.n WHERE a.n = 1;"
                        + "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS; CHECK TABLE t; OPTIMIZE TABLE t;"
                        + "ADVISE TABLE t; EXPLAIN ANALYZE SELECT * FROM t; UPDATE t SET n = 2"))
                .isEmpty();
    }

    @Test
    void oneMistakeIsReportedOnce() {
        assertThat(check("""
                CREATE TABLE t (n INT);
                CREATE TABLE bad AS SELECT nope FROM t;
                CREATE VIEW on_bad AS SELECT * FROM bad;
                SELECT * FROM on_bad;
                SELECT * FROM elsewhere JOIN bad;
                SELEC 1 FROM bad;
                ALTER TABLE t ADD COLUMNS (extra INTEGR);
                INSERT INTO t VALUES (1, 2);
                ADD JAR ${here}/missing.jar;
                CREATE TEMPORARY FUNCTION f AS 'com.example.F';
                SELECT f(1);
                SELECT g(1);
                DROP TABLE bad; SELECT * FROM bad;
                """))
                .containsExactly(
                        "2 COLUMN_NOT_FOUND",
                        "3 unchecked",
                        "4 unchecked",
                        "5 TABLE_NOT_FOUND",
                        "6 SYNTAX",
                        "7 SYNTAX",
                        "8 unchecked",
                        "9 IO",
                        "10 unchecked",
                        "11 unchecked",
                        "12 FUNCTION_NOT_FOUND",
                        "13 TABLE_NOT_FOUND");
    }

    @Test
    void whatUsesAnUnsupportedTableIsStillChecked() {
        assertThat(check("""
                CREATE EXTERNAL TABLE h (k STRING COMMENT 'a ) b', v DECIMAL(5,2)) PARTITIONED BY (p INT) STORED BY 'x.Handler';
                SELECT k, v, p FROM h;
                SELECT w FROM h;
                CREATE MATERIALIZED VIEW m AS SELECT k FROM h WHERE k = 'x';
                SELECT k FROM m;
                GRANT SELECT ON TABLE h TO USER u;
                """))
                .containsExactly("1 NOT_SUPPORTED", "3 COLUMN_NOT_FOUND", "4 NOT_SUPPORTED", "6 NOT_SUPPORTED");
    }

    @Test
    void whatAQueryWouldHaveMadeIsNotMissed() {
        assertThat(check("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT);
                INSERT INTO t PARTITION (p = 1) VALUES (1);
                ALTER TABLE t PARTITION (p = 2) RENAME TO PARTITION (p = 3);
                INSERT INTO t VALUES (1, 2);
                ALTER TABLE t PARTITION (p = 2) RENAME TO PARTITION (p = 3);
                INSERT OVERWRITE DIRECTORY '${here}/out' SELECT 1;
                LOAD DATA INPATH '${here}/out/000000_0' INTO TABLE t PARTITION (p = 4);
                """)).containsExactly("3 PARTITION_NOT_FOUND", "5 unchecked", "7 unchecked");
    }

    @Test
    void followsSourceAndVariables() throws IOException {
        Files.writeString(
                folder.resolve("inner.hql"), "SET hivevar:name=t;\nSELECT nope;\nCREATE TABLE ${name} (n INT)");
        assertThat(check("""
                SOURCE ${here}/inner.hql;
                SELECT n FROM t WHERE n = '${day}' OR n = '${day}';
                USE typo;
                SELECT * FROM t;
                USE default; SOURCE ${here}/missing.hql;
                SELECT * FROM from_missing;
                """))
                .containsExactly(
                        "inner.hql:2 COLUMN_NOT_FOUND", "2 ${day}", "3 DATABASE_NOT_FOUND", "5 IO", "6 unchecked");
    }
}
