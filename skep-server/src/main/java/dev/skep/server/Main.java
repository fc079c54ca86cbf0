package dev.skep.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.Session;
import dev.skep.Version;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users;
import dev.skep.server.transport.HttpListener;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/// `skep serve`, `skep password` and `skep copy-catalog`.
@Command(name = "skep", sortOptions = false, scope = ScopeType.INHERIT)
public final class Main {
    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Print this.")
    boolean help;

    @Option(names = "--version", versionHelp = true, scope = ScopeType.INHERIT, description = "Print Skep's version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        var commands = new CommandLine(new Main());
        commands.getSubcommands().values().forEach(each -> each.getCommandSpec().version("Skep " + Version.get()));
        System.exit(commands.setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, _) -> {
                    System.err.println("skep: " + failure.getMessage() + ". --help lists the options.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, _, _) -> {
                    System.err.println("skep: " + SkepException.from(failure).getMessage());
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(args));
    }

    @Command(name = "serve", description = "Serves a warehouse to Hive's clients, until SIGTERM.")
    void serve(@Mixin ServerOptions options) throws InterruptedException {
        HttpListener.configureJvm(options.maxConnections());
        var server = new Server(options);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.drain();
            server.close();
            System.err.println("Skep has stopped.");
            // Otherwise the signal's number would be the status, and an orderly stop would look like a failure.
            Runtime.getRuntime().halt(0);
        }));
        System.err.println(server.announcement());
        try (Session session = server.warehouse().session()) {
            // Loads the parser and the planner before the first client needs them.
            session.run("EXPLAIN SELECT 1");
        } catch (SkepException _) {
            // The server is already stopping.
        }
        Thread.currentThread().join();
    }

    @Command(
            name = "password",
            description = "Reads a password, and adds or changes a user in the file of `serve --users`.")
    @SuppressWarnings("SystemConsoleNull")
    void password(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--read-only", description = "The user cannot change anything.") boolean readOnly,
            @Option(names = "--users", paramLabel = "FILE", required = true, description = "Made if there is none.")
                    Path file)
            throws IOException {
        Console console = System.console();
        String password = console != null
                ? String.valueOf(Objects.requireNonNullElse(console.readPassword("Password: "), new char[0]))
                : new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        Users.put(file, new Users.User(name, readOnly), Objects.requireNonNullElse(password, ""));
    }

    @Command(name = "copy-catalog", description = "Copies a warehouse's catalog to another, which has no tables.")
    void copyCatalog(
            @Mixin WarehouseOptions warehouse,
            @Option(names = "--to", paramLabel = "URL", required = true, description = "As --catalog.") String to) {
        System.err.println(CatalogCopy.run(warehouse.location, warehouse.catalog, to));
    }
}
