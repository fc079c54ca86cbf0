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
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;

/// Does what short runs often do, so that the JVM's ahead-of-time cache holds its classes and the profiles of its
/// methods. The arguments are the training script and a folder to work in.
public final class Training {
    private static final String QUERY = "SELECT 1 AS n, 'é 蜂' AS s, array(1.5) AS a";
    private static final String KEYS = "use training;\nselect co\t\t*) from si\t;\n" + QUERY + ";\nquit\n";
    /// The shell is trained on a pseudo-terminal, which not every system grants.
    private static final Duration SHELL_PATIENCE = Duration.ofSeconds(20);

    private final Path folder;

    private Training(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws InterruptedException {
        var training = new Training(Path.of(args[1]).toAbsolutePath());
        training.run("", "-d", "folder=" + training.folder, "-f", args[0]);
        training.run("", "demo");
        training.run("3\tc\n", "ingest", "training.loaded");
        for (RowFormat format : RowFormat.values()) {
            training.run(QUERY + ";\n", "--format", format.name());
        }
        Thread.ofPlatform().daemon().start(training::runShell).join(SHELL_PATIENCE);
        System.exit(0);
    }

    private void run(String input, String... arguments) {
        var all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--warehouse", folder.resolve("warehouse").toString()));
        int status = Main.run("skep", all, streams(input(input), System.err, false));
        if (status != 0) {
            System.exit(status);
        }
    }

    private void runShell() {
        var reporting = new Reporting(RowFormat.TABLE, true, Reporting.Audience.SHELL, false, false);
        Streams streams = streams(InputStream.nullInputStream(), System.err, true);
        try (Warehouse warehouse = Warehouse.open(folder.resolve("warehouse"));
                Session session = warehouse.session();
                Terminal terminal = Shell.terminalBuilder()
                        .streams(input(KEYS), OutputStream.nullOutputStream())
                        .type("xterm-256color")
                        .size(new Size(80, 24))
                        .build()) {
            new Shell(session, streams, reporting, terminal).run(warehouse.location());
        } catch (IOException e) {
            System.err.println("The shell will start more slowly: " + e);
        }
    }

    private Streams streams(InputStream in, PrintStream err, boolean terminal) {
        var environment = Map.of("TERM", "xterm", "XDG_STATE_HOME", folder.toString());
        return new Streams(in, OutputStream.nullOutputStream(), err, terminal, 80, environment);
    }

    private static InputStream input(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
