package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestTest {
    @TempDir
    Path warehouse;

    @BeforeEach
    void createTable() {
        Run.of(warehouse, "-e", """
                CREATE TABLE t (id INT, name STRING) PARTITIONED BY (site STRING)
                CLUSTERED BY (id) INTO 2 BUCKETS STORED AS PARQUET""").rows();
    }

    private Run ingest(String input, String... options) {
        return Run.withInput(
                input,
                warehouse,
                Stream.concat(Stream.of("ingest"), Stream.of(options)).toArray(String[]::new));
    }

    private String rows() {
        return Run.of(warehouse, "-e", "SELECT * FROM t ORDER BY id").rows();
    }

    @Test
    void routesTabSeparatedLinesToPartitions() {
        assertThat(ingest("1\ta\tnorth\n2\t\\N\tsouth", "t").err()).isEqualTo("Committed 2 rows to t.\n");
        assertThat(rows()).isEqualTo("1\ta\tnorth\n2\tNULL\tsouth\n");
        assertThat(Run.of(warehouse, "-e", "SHOW PARTITIONS t").rows()).isEqualTo("site=north\nsite=south\n");
    }

    @Test
    void takesCsvAsASpreadsheetSavesIt() {
        String csv = "\uFEFFid;name\r\n1;\"two\nlines; \"\"quoted\"\"\"\r\n\r\n2;5\" disk\r\n";
        ingest(csv, "--format", "csv", "t PARTITION (site = 'x')", "--delimiter", ";", "--header", "--commit-rows", "1")
                .rows();
        assertThat(rows()).isEqualTo("1\ttwo\nlines; \"quoted\"\tx\n2\t5\" disk\tx\n");
    }

    @Test
    void takesJsonLines() {
        ingest("{\"site\": \"x\", \"id\": 1}\n", "t", "--format=json").rows();
        assertThat(rows()).isEqualTo("1\tNULL\tx\n");
    }

    @Test
    void aRetryAfterAFailureAddsEachRecordOnce() {
        String[] options = {"t", "--writer", "w", "--delimiter", ",", "--commit-rows", "2", "--commit-seconds", "999"};
        Run failed = ingest("1,a,x\n2,b,x\n3,c,x\nfour,d,x\n", options);
        assertThat(failed.status()).isEqualTo(ExitStatus.FAILURE);
        assertThat(failed.err()).contains("Committed 2 rows to t before the failure", "'four'");

        assertThat(ingest("1,a,x\n2,b,x\n3,c,x\n4,d", options).err())
                .contains("Skipping records 1 to 2", "Record 4 has no line end");
        ingest("4,d,x\n", "t", "--writer", "w", "--delimiter", ",", "--first-record", "4")
                .rows();
        assertThat(rows()).isEqualTo("1\ta\tx\n2\tb\tx\n3\tc\tx\n4\td\tx\n");
    }

    @Test
    void explainsBadUsage() {
        assertThat(ingest("").err()).contains("ingest needs a table");
        assertThat(ingest("", "t", "--format", "xml").err()).contains("text, csv or json");
        assertThat(ingest("", "t", "--commit-rows", "0").err()).contains("above zero");
        assertThat(ingest("", "missing").err()).contains("Table not found");
        assertThat(Run.of(warehouse, "--header").err()).contains("no option --header");
    }
}
