package dev.skep.spark;

import static dev.skep.spark.Twins.failure;
import static dev.skep.spark.Twins.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.session.Access;
import dev.skep.storage.ForwardingStorage;
import dev.skep.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalModeTest extends OnAnyMaster {
    /// Two cores, and up to three attempts at a task.
    private static final String MASTER = "local[2,3]";
    private static final Map<String, String> ON_SPARK = Map.of("skep.engine", "spark", "spark.master", MASTER);

    @Override
    Map<String, String> start(Path folder) {
        return Map.of("spark.master", MASTER);
    }

    @Test
    void sparkIsNotAmongTheEnginesClasses() {
        assertThatThrownBy(() -> Class.forName("org.apache.spark.SparkContext"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void runsExpressionsAsDeepAsOneMachineDoes() {
        twins.assertSameRows("SELECT sum(" + "abs(".repeat(190) + "hive" + ")".repeat(190) + ") FROM hives");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark.master", "spark.jars", "spark.executor.extraJavaOptions", "skep.spark.idle"})
    void aRemoteSessionCannotSteerSpark(String key, @TempDir Path folder) {
        try (Warehouse warehouse = Warehouse.open(folder)) {
            Session remote = warehouse.session(ON_SPARK, new Access("guest", false, false));
            assertThat(failure(remote, "SET " + key + "=1").code()).isEqualTo(ErrorCode.PERMISSION_DENIED);

            Session onLocalEngine = warehouse.session(Map.of(), new Access("guest", false, false));
            onLocalEngine.run("SET " + key + "=1");
            assertThat(failure(onLocalEngine, "SET skep.engine=spark").code()).isEqualTo(ErrorCode.PERMISSION_DENIED);

            Session allowed = warehouse.session(ON_SPARK, new Access("operator", false, true));
            assertThat(rows(allowed, "SET " + key + "=1; SET " + key)).containsExactly(key + "=1");
        }
    }

    @Test
    void tasksKeepToWhatTheStatementsStorageAllows(@TempDir Path folder) throws IOException {
        Path schema = Files.writeString(folder.resolve("private.avsc"), """
                {"type": "record", "name": "r", "fields": [{"name": "n", "type": "int"}]}""");
        Files.writeString(Files.createDirectory(folder.resolve("notes")).resolve("private.txt"), "1\n");
        try (Warehouse warehouse = Warehouse.open(folder.resolve("w").toString(), ON_SPARK, LocalModeTest::confined)) {
            Session session = warehouse.session();
            session.run("""
                    CREATE EXTERNAL TABLE notes (n INT) LOCATION '%s/notes';
                    CREATE TABLE a STORED AS AVRO TBLPROPERTIES ('avro.schema.url' = '%s')""".formatted(folder, schema));
            assertThat(failure(session, "SELECT n FROM notes")).hasMessageEndingWith("private.txt is out of reach.");
            assertThat(failure(session, "INSERT INTO a VALUES (1)"))
                    .hasMessageContaining("private.avsc is out of reach.");
        }
    }

    private static Storage confined(Storage storage) {
        return new ForwardingStorage() {
            @Override
            protected Storage at(String path) {
                return storage;
            }

            @Override
            public void requireReach(String path) {
                if (path.contains("/private.")) {
                    throw new SkepException(ErrorCode.PERMISSION_DENIED, path + " is out of reach.");
                }
            }
        };
    }
}
