package dev.skep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.server.security.Tls;
import dev.skep.server.security.Users;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecurityTest {
    private static final String KEY_PASSWORD = "beeswax";

    @TempDir
    Path folder;

    Path warehouse;
    Path outside;

    @BeforeEach
    void makeFolders() throws Exception {
        warehouse = Files.createDirectory(folder.resolve("warehouse"));
        outside = Files.createDirectory(folder.resolve("outside"));
        Files.writeString(outside.resolve("private"), "private\n");
    }

    @Test
    void keepsStatementsInTheWarehouse() throws Exception {
        Files.createSymbolicLink(warehouse.resolve("link"), outside);
        try (Warehouse local = Warehouse.open(warehouse);
                Session operator = local.session()) {
            operator.run("CREATE EXTERNAL TABLE theirs (s STRING) LOCATION '" + outside + "';"
                    + "CREATE TABLE t (s STRING); CREATE TABLE linked (s STRING); CREATE TABLE p (s STRING) PARTITIONED BY (k INT);"
                    + "CREATE VIEW scripted AS SELECT TRANSFORM(s) USING 'cat' FROM t");
        }
        Files.createSymbolicLink(warehouse.resolve("linked/000000_0"), outside.resolve("private"));
        try (var server = Servers.start(warehouse, "--hiveconf", "store.secret=honey");
                var client = new Client(server)) {
            for (String sql : """
                    SELECT * FROM theirs
                    SELECT * FROM linked
                    CREATE EXTERNAL TABLE e (s STRING) LOCATION '<out>'
                    CREATE EXTERNAL TABLE e (s STRING) LOCATION '<in>/link'
                    CREATE EXTERNAL TABLE e (s STRING) LOCATION '<in>/../outside'
                    CREATE DATABASE d LOCATION '<out>/d'
                    ALTER TABLE p ADD PARTITION (k = 1) LOCATION '<out>'
                    LOAD DATA LOCAL INPATH '<out>/private' INTO TABLE t
                    LOAD DATA LOCAL INPATH '<in>/.skep/catalog.db' INTO TABLE t
                    INSERT OVERWRITE LOCAL DIRECTORY '<out>/rows' SELECT 1
                    INSERT OVERWRITE DIRECTORY '<in>/link/rows' SELECT 1
                    EXPORT TABLE t TO '<out>/export'
                    IMPORT TABLE i FROM '<out>'
                    dfs -cat <out>/private
                    dfs -cat <in>/.skep/catalog.db
                    dfs -rm <out>/private
                    dfs -mkdir <in>/link/new
                    SOURCE <out>/private
                    ADD FILE <out>/private
                    ADD JAR <in>/any.jar
                    CREATE TEMPORARY FUNCTION f AS 'a.B'
                    SELECT TRANSFORM(s) USING 'cat' FROM t
                    SELECT * FROM scripted
                    SELECT REFLECT('java.lang.Math', 'abs', 1)
                    SELECT java_method('java.lang.Math', 'abs', 1)
                    SELECT reflect2('a', 'length')
                    SELECT in_file('private', '<out>/private')
                    SELECT '${env:PATH}'
                    SELECT '${system:user.dir}'
                    SELECT '${hiveconf:store.secret}'
                    SET env:PATH
                    SET skep.spill.dir=<out>
                    """.replace("<out>", outside.toString())
                    .replace("<in>", warehouse.toString())
                    .lines()
                    .toList()) {
                assertThatThrownBy(() -> client.run(sql), "%s", sql)
                        .as("%s", sql)
                        .hasMessageContaining("Permission denied");
            }
            assertThatThrownBy(() -> client.run("SELECT 1", Map.of("skep.spill.dir", ".")))
                    .hasMessageContaining("Permission denied");
            assertThat(client.run("SET -v")).noneMatch(line -> line.contains("honey"));
        }
        try (var files = Files.list(outside)) {
            assertThat(files).containsExactly(outside.resolve("private"));
        }
    }

    @Test
    void allowsWhatTheOperatorDoes() throws Exception {
        try (var server = Servers.start(warehouse, "--allow-path", outside.toString(), "--allow-programs");
                var client = new Client(server)) {
            client.run("CREATE EXTERNAL TABLE e (s STRING) LOCATION '" + outside + "'");
            client.run("INSERT INTO e VALUES ('more')");
            assertThat(client.run("SELECT TRANSFORM(s) USING 'cat' AS s FROM e"))
                    .containsExactlyInAnyOrder("private", "more");
        }
    }

    @Test
    void keepsMetastoreCallsInTheWarehouse() throws Exception {
        try (var server = Servers.start(warehouse, "--metastore-port=0");
                var client = new Client(server);
                Socket socket = Client.socket(server.metastorePort())) {
            client.run("CREATE TABLE t (s STRING)");
            var metastore = metastore(socket);
            var table =
                    metastore.get_table_req(new GetTableRequest("default", "t")).getTable();
            table.getSd().setLocation("file:" + outside);
            assertThatThrownBy(() -> metastore.alter_table("default", "t", table))
                    .hasMessageContaining("Permission denied");
            table.setTableName("u");
            assertThatThrownBy(() -> metastore.create_table(table)).hasMessageContaining("Permission denied");
            assertThatThrownBy(() -> metastore.create_database(new Database("d", "", "file:" + outside, Map.of())))
                    .hasMessageContaining("Permission denied");
            assertThatThrownBy(() -> metastore.create_database(new Database("../d", null, null, null)))
                    .hasMessageContaining("not a valid");
        }
    }

    @Test
    void checksPasswordsAndRoles() throws Exception {
        Path users = folder.resolve("users");
        Users.put(users, new Users.User("ada", false), "first");
        Users.put(users, new Users.User("bo", true), "second");
        assertThat(users).content().doesNotContain("first");
        try (var server = Servers.start(warehouse, "--users", users.toString());
                var ada = Client.logIn(Client.socket(server.port()), "ada", "first");
                var bo = Client.logIn(Client.socket(server.port()), "bo", "second")) {
            assertThatThrownBy(() -> Client.logIn(Client.socket(server.port()), "ada", "second"))
                    .hasMessageContaining("Error validating the login");
            assertThatThrownBy(() -> new Client(server)).isInstanceOf(TException.class);
            assertThat(Servers.send(Servers.request(server, "/metrics")).statusCode())
                    .isEqualTo(401);
            // That is "ada:first".
            assertThat(Servers.send(Servers.request(server, "/metrics").header("Authorization", "Basic YWRhOmZpcnN0"))
                            .statusCode())
                    .isEqualTo(200);
            ada.run("CREATE TABLE t AS SELECT 1 AS n");
            assertThat(bo.run("SELECT current_user(), n FROM t")).containsExactly("bo|1");
            for (String sql : List.of(
                    "INSERT INTO t VALUES (2)",
                    "DROP TABLE t",
                    "EXPLAIN ANALYZE INSERT INTO t VALUES (2)",
                    "dfs -rm -r " + warehouse + "/t")) {
                assertThatThrownBy(() -> bo.run(sql), sql).hasMessageContaining("bo can only read");
            }
        }
        assertThatThrownBy(
                        () -> Servers.start(warehouse, "--users", users.toString(), "--allow-path", folder.toString()))
                .hasMessageContaining("Clients could read and replace");
    }

    @Test
    void refusesWebPages() throws Exception {
        try (var server = Servers.start(warehouse)) {
            assertThat(Servers.send(Servers.request(server, "/cliservice").header("Origin", "null"))
                            .statusCode())
                    .isEqualTo(403);
        }
    }

    /// Only the options are checked, so nothing listens beyond loopback even if the check fails.
    @Test
    void needsProtectionBeyondLoopback() {
        var arguments = new ArrayList<>(List.of("--host=0.0.0.0", "--metastore-port=0"));
        for (String missing : List.of("--users", "--keystore", "--client-certificates")) {
            assertThatThrownBy(Servers.options(warehouse, arguments.toArray(String[]::new))::validate)
                    .hasMessageContaining(missing);
            arguments.add(missing + "=file");
        }
        Servers.options(warehouse, arguments.toArray(String[]::new)).validate();
        assertThat(new ServerOptions().host.isLoopbackAddress()).isTrue();
    }

    @Test
    void usesTlsAndClientCertificates() throws Exception {
        Path ours = key("server");
        Path friend = key("friend");
        ServerOptions options = Servers.options(
                warehouse,
                "--metastore-port=0",
                "--keystore",
                ours.toString(),
                "--client-certificates",
                friend + ".pem");
        options.keystorePassword = KEY_PASSWORD;
        SSLContext known = Tls.context(friend, KEY_PASSWORD, Path.of(ours + ".pem"));
        SSLContext unknown = Tls.context(ours, KEY_PASSWORD, Path.of(ours + ".pem"));
        try (var server = new Server(options);
                var client = Client.logIn(connect(unknown, server.port()), "any", "thing")) {
            assertThat(client.run("SELECT 1")).containsExactly("1");
            assertThatThrownBy(() -> new Client(server)).isInstanceOf(TException.class);
            assertThat(metastore(connect(known, server.metastorePort())).get_all_databases())
                    .containsExactly("default");
            assertThatThrownBy(() ->
                            metastore(connect(unknown, server.metastorePort())).get_all_databases())
                    .isInstanceOf(TException.class);
        }
    }

    private static Socket connect(SSLContext context, int port) throws Exception {
        return context.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port);
    }

    private static ThriftHiveMetastore.Client metastore(Socket socket) throws TException {
        return new ThriftHiveMetastore.Client(new TBinaryProtocol(new TSocket(socket)));
    }

    /// A new keystore, with its certificate beside it.
    private Path key(String name) throws Exception {
        Path store = folder.resolve(name);
        keytool(store, "-genkeypair", "-keyalg", "EC", "-dname", "CN=" + name);
        keytool(store, "-exportcert", "-rfc", "-file", store + ".pem");
        return store;
    }

    private static void keytool(Path store, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", KEY_PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }
}
