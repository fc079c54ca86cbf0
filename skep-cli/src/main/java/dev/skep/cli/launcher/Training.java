package dev.skep.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.cli.Main;
import dev.skep.cli.process.Streams;
import dev.skep.cli.script.Reporting;
import dev.skep.cli.script.RowFormat;
import dev.skep.cli.shell.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;

/// Does what short runs often do, so that the JVM's ahead-of-time cache holds its classes and the profiles of its
/// methods. The argument is the training script, and it works in the current folder.
public final class Training {
    private static final String QUERY = "SELECT 1 AS n, 'é 蜂' AS s, array(1.5) AS a";
    private static final String KEYS = "use training;\nselect co\t\t*) from si\t;\n" + QUERY + ";\nquit\n";
    /// The shell is trained on a pseudo-terminal, which not every system grants.
    private static final Duration SHELL_PATIENCE = Duration.ofSeconds(20);

    private Training() {}

    public static void main(String[] args) throws InterruptedException, IOException, SQLException {
        String folder = Path.of("").toAbsolutePath().toString();
        run("", "-d", "folder=" + folder.replace("\\", "\\\\").replace("'", "\\'"), "-f", args[0]);
        run("", "demo");
        run("3\tc\n", "ingest", "training.loaded");
        for (RowFormat format : RowFormat.values()) {
            run(QUERY + ";\n", "--format", format.name());
        }
        run(QUERY + ";\n", "--dry-run");
        runTest();
        useDriver();
        Thread.ofPlatform().daemon().start(Training::runShell).join(SHELL_PATIENCE);
        System.exit(0);
    }

    private static void run(String input, String... arguments) {
        int status = Main.run("skep", List.of(arguments), streams(input(input), false));
        if (status != 0) {
            System.exit(status);
        }
    }

    private static void runTest() throws IOException {
        Path test = Files.writeString(Path.of("training.test.hql"), """
                -- test: rows come back
                CREATE TABLE t AS SELECT 1 AS n;
                SELECT n FROM t;
                -- expect rows:
                -- 1
                """);
        run("", "test", test.toString());
    }

    private static void useDriver() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:skep:warehouse");
                PreparedStatement query = connection.prepareStatement("SELECT * FROM training.loaded WHERE id > ?")) {
            query.setInt(1, 0);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    System.err.println(rows.getObject(1) + " " + rows.getString(2));
                }
            }
        }
    }

    private static void runShell() {
        var reporting = new Reporting(RowFormat.TABLE, true, Reporting.Audience.SHELL, false, false);
        Streams streams = streams(InputStream.nullInputStream(), true);
        try (Warehouse warehouse = Warehouse.open(Path.of("warehouse"));
                // Unlike the end of an array, an open pipe does not hang up the terminal.
                var keyboard = new PipedOutputStream();
                Session session = warehouse.session();
                Terminal terminal = Shell.terminalBuilder()
                        .streams(new PipedInputStream(keyboard), OutputStream.nullOutputStream())
                        .type("xterm-256color")
                        .size(new Size(80, 24))
                        .build()) {
            keyboard.write(KEYS.getBytes(UTF_8));
            keyboard.flush();
            new Shell(session, streams, reporting, terminal).run(warehouse.location());
        } catch (IOException e) {
            System.err.println("The shell will start more slowly: " + e);
        }
    }

    private static Streams streams(InputStream in, boolean terminal) {
        var environment = Map.of("TERM", "xterm", "SKEP_HISTORY", "history");
        return new Streams(in, OutputStream.nullOutputStream(), System.err, terminal, terminal ? 80 : 0, environment);
    }

    private static InputStream input(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
