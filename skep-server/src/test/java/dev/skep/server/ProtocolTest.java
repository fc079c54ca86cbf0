package dev.skep.server;

import static dev.skep.server.Servers.ENDLESS;
import static dev.skep.server.Servers.NUMBERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtocolTest {
    @TempDir
    Path folder;

    @Test
    void answersWithTheClientsVersion() throws Exception {
        try (var server = Servers.start(folder)) {
            var sixth = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6;
            try (var client = new Client(new TSocket(Client.socket(server.port())), sixth)) {
                assertThat(client.opened.getServerProtocolVersion()).isEqualTo(sixth);
            }
            assertThatThrownBy(() -> new Client(
                            new TSocket(Client.socket(server.port())), TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V5))
                    .hasMessageContaining("older than version 6");
        }
    }

    @Test
    void sendsValuesAndErrorsAsHiveDoes() throws Exception {
        try (var server = Servers.start(folder);
                var client = Client.logIn(Client.socket(server.port()), "any", "thing")) {
            assertThat(
                            client.run(
                                    "SELECT true, 1Y, 2S, 3, 4L, cast(0.1 AS FLOAT), 1.50, array('é'), NULL, cast(NULL AS INT)"))
                    .containsExactly("true|1|2|3|4|0.1|1.5|[\"é\"]|NULL|NULL");
            assertThatThrownBy(() -> client.run("DESCRIBE absent"))
                    .hasMessageMatching(".*SemanticException.*Table not found absent.*");
            assertThatThrownBy(() -> client.run("SELEC 1")).hasMessageContaining("ParseException");
        }
    }

    @Test
    void keepsSessionsAndStatementsApart() throws Exception {
        try (var server = Servers.start(folder);
                var first = new Client(server);
                var second = new Client(server)) {
            first.run("CREATE TEMPORARY TABLE mine (n INT)");
            first.run("SET colour=amber");
            assertThat(first.run("SET colour", Map.of("colour", "red"))).containsExactly("colour=red");
            assertThat(first.run("SET colour")).containsExactly("colour=amber");
            assertThat(second.run("SET colour")).containsExactly("colour is undefined");
            assertThat(second.run("SHOW TABLES")).isEmpty();
        }
    }

    @Test
    void streamsAResultThatWouldNeverFit() throws Exception {
        try (var server = Servers.start(folder);
                var client = new Client(server)) {
            var all = client.start("SELECT a.n, b.n FROM " + NUMBERS + " a, " + NUMBERS + " b");
            assertThat(client.fetch(all, 7)).hasSize(7);
            assertThat(client.fetch(all, Integer.MAX_VALUE).size()).isBetween(1000, 1_000_000);
        }
    }

    @Test
    void cancelsOneStatementAlone() throws Exception {
        try (var server = Servers.start(folder);
                var client = new Client(server)) {
            var open = client.start("SELECT n FROM " + NUMBERS + " a", false, Map.of());
            var endless = client.start(ENDLESS);
            assertThat(endless.isHasResultSet()).isTrue();
            client.calls.CancelOperation(new TCancelOperationReq(endless));
            assertThat(client.state(endless)).isEqualTo(TOperationState.CANCELED_STATE);
            assertThatThrownBy(() -> client.fetch(endless, 1)).hasMessageContaining("cancelled");
            assertThat(client.fetch(open, 200_000)).hasSize(100_000);
        }
    }

    @Test
    void neverEndsAFailedResultAsIfItWereWhole() throws Exception {
        try (var server = Servers.start(folder);
                var client = new Client(server)) {
            assertThatThrownBy(() -> client.run("SELECT assert_true(n < 90000) FROM " + NUMBERS + " a"))
                    .hasMessageContaining("ASSERT_TRUE");
        }
    }

    @Test
    void freesWhatAVanishedClientHeld() throws Exception {
        try (var server = Servers.start(folder)) {
            try (var client = new Client(server)) {
                client.start(ENDLESS);
            }
            Servers.awaitMetric(server, "skep_sessions 0");
            Servers.awaitMetric(server, "skep_operations_running 0");
        }
    }

    @Test
    void stopsASynchronousStatementWhoseClientVanishes() throws Exception {
        try (var server = Servers.start(folder)) {
            try (var client = new Client(server)) {
                client.calls.send_ExecuteStatement(new TExecuteStatementReq(client.opened.getSessionHandle(), ENDLESS));
                Servers.awaitMetric(server, "skep_operations_running 1");
            }
            Servers.awaitMetric(server, "skep_operations_running 0");
            Servers.awaitMetric(server, "skep_sessions 0");
        }
    }

    @Test
    void reportsProgressAsAFraction() throws Exception {
        try (var server = Servers.start(folder);
                var client = new Client(server)) {
            client.run("CREATE TABLE numbers AS SELECT n FROM " + NUMBERS + " a");
            var request = new TGetOperationStatusReq(client.start(
                    "SELECT sum(hash(a.n, b.n)) FROM numbers a, numbers b",
                    true,
                    Map.of("skep.optimizer.disabled", "single-stage")));
            request.setGetProgressUpdate(true);
            // The join cannot start before the stage that makes its small side is done.
            Servers.await(
                    "progress",
                    () -> client.calls.GetOperationStatus(request)
                                    .getProgressUpdateResponse()
                                    .getProgressedPercentage()
                            > 0);
            var progress = client.calls.GetOperationStatus(request).getProgressUpdateResponse();
            assertThat(progress.getProgressedPercentage()).isLessThan(1);
            assertThat(progress.getRows().getFirst()).hasSize(9).contains("RUNNING");
        }
    }

    @Test
    void refusesWhatIsPastItsLimits() throws Exception {
        try (var server = Servers.start(
                        folder, "--max-sessions=1", "--max-running=1", "--max-queued=1", "--max-message=8k");
                var client = new Client(server)) {
            assertThatThrownBy(() -> new Client(server)).hasMessageContaining("--max-sessions");
            client.start(ENDLESS);
            assertThat(client.state(client.start("SELECT 1"))).isEqualTo(TOperationState.PENDING_STATE);
            assertThatThrownBy(() -> client.start("SELECT 2")).hasMessageContaining("--max-queued");
            assertThatThrownBy(() -> client.start(" ".repeat(9000))).isInstanceOf(TTransportException.class);
            var large = Servers.request(server, "/cliservice").POST(BodyPublishers.ofString(" ".repeat(9000)));
            assertThat(Servers.send(large).statusCode()).isEqualTo(413);
        }
    }

    @Test
    void dropsIdleClients() throws Exception {
        try (var server = Servers.start(folder, "--idle-timeout=1s");
                var _ = new Client(server)) {
            Servers.awaitMetric(server, "skep_sessions 0");
            Servers.awaitMetric(server, "skep_connections 0");
        }
    }

    @Test
    void drainsWhatHasBegun() throws Exception {
        try (var server = Servers.start(folder, "--drain-timeout=5m");
                var client = new Client(server)) {
            var open = client.start("SELECT n FROM " + NUMBERS + " a", false, Map.of());
            assertThat(Servers.send(Servers.request(server, "/health")).statusCode())
                    .isEqualTo(200);
            var drained = CompletableFuture.runAsync(server::drain, work -> new Thread(work).start());
            Servers.await(
                    "503",
                    () -> Servers.send(Servers.request(server, "/health")).statusCode() == 503);
            assertThatThrownBy(() -> client.run("SELECT 1")).hasMessageContaining("shutting down");
            assertThat(drained).isNotDone();
            assertThat(client.fetch(open, 200_000)).hasSize(100_000);
            drained.get();
        }
    }

    @Test
    void listsTablesByHivesPatterns() throws Exception {
        try (var server = Servers.start(folder);
                var client = new Client(server)) {
            client.run("CREATE TABLE hives (n INT)");
            client.run("CREATE VIEW heavy AS SELECT n FROM hives");
            var request = new TGetTablesReq(client.opened.getSessionHandle());
            request.setSchemaName(".*");
            request.setTableName("h%");
            request.setTableTypes(List.of("VIRTUAL_VIEW"));
            assertThat(client.fetch(client.calls.GetTables(request).getOperationHandle(), 10))
                    .singleElement()
                    .asString()
                    .contains("|default|heavy|VIEW|");
        }
    }
}
