package dev.skep.spark;

import static dev.skep.spark.Twins.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Session;
import dev.skep.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetUpErrorsTest {
    @TempDir
    Path folder;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        System.setProperty("skep.spark.classpath", Twins.classPath("skep-spark-bridge", "spark"));
        warehouse = Warehouse.open(folder.resolve("warehouse"));
        session = warehouse.session();
        session.run("CREATE TABLE t AS SELECT 1 AS n; SET skep.engine=spark");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    private String message(String settings) {
        return failure(session, settings + "; SELECT n FROM t").getMessage();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SET spark.app.name=x                                           | spark.master is not set
            SET spark.master=spark://localhost                             | does not give a host and a port
            SET spark.master=yarn                                          | needs a whole Spark installation
            SET spark.master=local; SET spark.submit.deployMode=cluster    | deployMode=cluster is not supported
            SET spark.master=local; SET spark.jars.packages=a:b:1          | spark.jars.packages is not supported
            SET skep.engine=sprak                                          | Use local or spark
            """)
    void namesTheSettingThatIsWrong(String settings, String expected) {
        assertThat(message(settings)).contains(expected);
    }

    @Test
    void namesAMasterThatDoesNotAnswer() throws IOException {
        try (var notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String master = "spark://127.0.0.1:" + notListening.getLocalPort();
            assertThat(message("SET spark.master=" + master)).startsWith("No Spark master answers at " + master + ".");
        }
    }

    @Test
    void namesAnotherReleaseOfSpark() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("jars")).resolve("spark-core_2.12-3.5.1.jar"));
        assertThat(message("SET spark.home=" + folder)).contains("needs Spark 4.3", "spark-core_2.12-3.5.1.jar");
    }

    @Test
    void readsSparksOwnDefaults() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("jars")).resolve("spark-core_2.13-4.3.1.jar"));
        Files.writeString(
                Files.createDirectory(folder.resolve("conf")).resolve("spark-defaults.conf"), "spark.master   yarn \n");
        assertThat(message("SET spark.home=" + folder)).startsWith("spark.master=yarn needs");
    }

    @Test
    void aStatementThatTouchesNoFileNeedsNoSpark() {
        assertThat(Twins.rows(session, "SELECT 6 * 7")).containsExactly("42");
    }
}
