package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.plan.Explanation;
import dev.skep.storage.FileEntry;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What the API tells of plans and of tables' files. Under hash version 1, an integer's bucket is its remainder.
class InsightTest {
    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void fill(@TempDir Path folder) {
        warehouse = Warehouse.open(folder);
        session = warehouse.session();
        session.run("""
                CREATE TABLE bees (id INT, note STRING) PARTITIONED BY (hive INT)
                CLUSTERED BY (id) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version' = '1');
                INSERT INTO bees VALUES (1, 'a', 2), (2, 'b', 2), (5, 'c', 10), (6, 'd', 10), (9, 'e', 10)
                """);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    private List<Explanation> plansOf(String sql) {
        var watch = new Watch(() -> false);
        watch.measurePlans();
        session.run(new ScriptStatement(sql, 1), Result::drain, watch);
        return watch.plans();
    }

    private static Explanation.Step scanOf(Explanation plan) {
        Explanation.Step step = plan.stages().getFirst().root();
        while (!step.inputs().isEmpty()) {
            step = step.inputs().getFirst();
        }
        return step;
    }

    private static List<String> filesOf(Explanation.Step scan) {
        return ((Explanation.Source.Files) scan.source())
                .files().stream()
                        .map(FileEntry::path)
                        .map(path -> path.substring(path.indexOf("hive=")))
                        .toList();
    }

    @Test
    void aQueryTellsItsRowsAndTheFilesThatItRead() {
        Explanation.Step scan = scanOf(plansOf("SELECT note FROM bees WHERE hive = 10 AND id IN (5, 9)")
                .getFirst());
        assertThat(scan.subject()).isEqualTo("default.bees");
        assertThat(scan.measures().rows()).isEqualTo(2);
        assertThat(filesOf(scan)).containsExactly("hive=10/000001_0");
    }

    @Test
    void explainTellsTheFilesThatWouldBeRead() {
        Explanation.Step scan =
                scanOf(plansOf("EXPLAIN SELECT note FROM bees WHERE id = 2").getFirst());
        assertThat(scan.measures()).isNull();
        assertThat(filesOf(scan)).containsExactlyInAnyOrder("hive=2/000002_0", "hive=10/000002_0");
    }

    @Test
    void aWriteHasAPlanAndDdlHasNone() {
        assertThat(plansOf("CREATE TABLE copy AS SELECT * FROM bees")).hasSize(1);
        assertThat(plansOf("DROP TABLE copy")).isEmpty();
    }

    @Test
    void aLayoutHasPartitionsInOrderOfValue() {
        TableLayout layout = TableLayout.of(session, "default", "bees");
        assertThat(layout.parts()).extracting(TableLayout.Part::name).containsExactly("hive=2", "hive=10");
        TableLayout.Part last = layout.parts().getLast();
        assertThat(last.files()).extracting(last::bucketOf).containsExactly(1, 2);
        assertThat(last.rows()).isEqualTo(3);
        assertThat(layout.parts()).noneMatch(TableLayout.Part::smallFiles);
        assertThat(layout.skewedBuckets()).isEmpty();
    }

    @Test
    void aLayoutIsOfTheTableThatTheSessionSees() {
        session.run("CREATE TEMPORARY TABLE bees AS SELECT 1 AS id");
        assertThat(TableLayout.of(session, "default", "bees").parts())
                .extracting(TableLayout.Part::name)
                .containsExactly("");
    }

    @Test
    void aLayoutMarksSmallFilesAndSkew() {
        session.run("INSERT INTO bees VALUES (3, space(9000), 2);".repeat(3));
        TableLayout layout = TableLayout.of(session, "default", "bees");
        assertThat(layout.parts()).extracting(TableLayout.Part::smallFiles).containsExactly(true, false);
        assertThat(layout.skewedBuckets()).containsExactly(3);
    }
}
