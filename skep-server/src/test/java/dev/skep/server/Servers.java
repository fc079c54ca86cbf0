package dev.skep.server;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/// Starts servers on free ports of the loopback address, and watches them.
final class Servers {
    /// The numbers from 0 to 99,999, as `n`.
    static final String NUMBERS = "(SELECT pos AS n FROM (SELECT posexplode(split(space(99999), ' '))) t)";

    static final String ENDLESS = "SELECT sum(hash(a.n, b.n)) FROM " + NUMBERS + " a, " + NUMBERS + " b";

    private Servers() {}

    static ServerOptions options(Path warehouse, String... arguments) {
        ServerOptions options = CommandLine.populateCommand(new ServerOptions(), arguments);
        options.warehouse.location = warehouse.toString();
        options.warehouse.catalog = "embedded";
        options.port = 0;
        return options;
    }

    static Server start(Path warehouse, String... arguments) {
        return new Server(options(warehouse, arguments));
    }

    static HttpRequest.Builder request(Server server, String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.httpPort() + path));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        }
    }

    static void awaitMetric(Server server, String line) throws Exception {
        await(line, () -> send(request(server, "/metrics")).body().lines().anyMatch(line::equals));
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        while (!condition.call()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("Never saw " + what);
            }
            Thread.sleep(50);
        }
    }
}
