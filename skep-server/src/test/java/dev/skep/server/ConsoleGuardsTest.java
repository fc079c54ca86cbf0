package dev.skep.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.server.security.Users;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Whom the console lets in, and how far.
class ConsoleGuardsTest {
    @TempDir
    Path folder;

    private Server start(String... arguments) {
        return Servers.start(folder.resolve("warehouse"), arguments);
    }

    private static int status(HttpRequest.Builder request) throws Exception {
        return Servers.send(request).statusCode();
    }

    @Test
    void servesItsOwnFilesAndNoOthers() throws Exception {
        try (var server = start()) {
            HttpResponse<String> page = Servers.send(Servers.request(server, "/"));
            assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            List<String> links = Pattern.compile("(?:src|href)=\"([^\"]+)\"")
                    .matcher(page.body())
                    .results()
                    .map(link -> link.group(1))
                    .toList();
            assertThat(links).isNotEmpty().allMatch(link -> link.startsWith("/console/"));
            for (String link : links) {
                assertThat(status(Servers.request(server, link))).as(link).isEqualTo(200);
            }
            String tag = page.headers().firstValue("ETag").orElseThrow();
            assertThat(status(Servers.request(server, "/").header("If-None-Match", tag)))
                    .isEqualTo(304);
            for (String path : List.of("/console/../Api.class", "/console/%2e%2e/page/main.js", "/console/no.js")) {
                assertThat(status(Servers.request(server, path))).as(path).isEqualTo(404);
            }
        }
    }

    @Test
    void refusesOtherSites() throws Exception {
        try (var server = start()) {
            var page = new ConsoleClient(server);
            String own = "http://127.0.0.1:" + server.httpPort();
            assertThat(status(run(page).header("Origin", own).header("Sec-Fetch-Site", "same-origin")))
                    .isEqualTo(200);
            for (String origin : List.of("http://other.example", "http://127.0.0.1:1", "null")) {
                assertThat(status(run(page).header("Origin", origin))).isEqualTo(403);
            }
            for (String site : List.of("cross-site", "same-site")) {
                assertThat(status(page.request(page.path("databases")).header("Sec-Fetch-Site", site)))
                        .isEqualTo(403);
            }
            assertThat(status(run(page).setHeader("Content-Type", "text/plain")))
                    .isEqualTo(415);
            assertThat(answerTo(server, "localhost")).startsWith("HTTP/1.1 200");
            assertThat(answerTo(server, "localhost.other.example")).startsWith("HTTP/1.1 403");
        }
    }

    private static HttpRequest.Builder run(ConsoleClient page) throws Exception {
        return ConsoleClient.posting(page.request(page.path("run")), Map.of("text", "USE default"));
    }

    /// The JDK's client will not send a `Host` of our choosing.
    private static String answerTo(Server server, String host) throws Exception {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
            socket.getOutputStream()
                    .write(("GET / HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }

    @Test
    void sharesTheServersLogInAndRules() throws Exception {
        Path users = folder.resolve("users");
        Users.put(users, new Users.User("ada", false), "honey");
        Users.put(users, new Users.User("bo", true), "wax");
        Path outside = Files.createDirectory(folder.resolve("outside"));
        try (var server = start("--users", users.toString())) {
            assertThat(status(Servers.request(server, "/"))).isEqualTo(401);
            var ada = new ConsoleClient(server, "ada:honey");
            var bo = new ConsoleClient(server, "bo:wax");
            String result = ada.run("CREATE TABLE t AS SELECT 1 AS n; SELECT current_user()");
            assertThat(ada.get("row?row=0&" + result)).hasToString("[\"ada\"]");
            assertThat(status(bo.request(ada.path("row?row=0&" + result)))).isEqualTo(410);
            assertThat(status(Servers.request(server, ada.path("download?format=csv&" + result))))
                    .isEqualTo(401);
            assertThat(bo.welcome.get("readOnly").asBoolean()).isTrue();
            bo.run("SELECT * FROM t; CHECK TABLE t");
            for (JsonNode refused : List.of(
                    bo.attempt("DROP TABLE t"),
                    ada.attempt("CREATE EXTERNAL TABLE e (s STRING) LOCATION '" + outside + "'"),
                    ada.attempt("SELECT TRANSFORM(n) USING 'cat' FROM t"))) {
                assertThat(refused.at("/failure/code").asText()).isEqualTo("PERMISSION_DENIED");
            }
        }
    }

    @Test
    void sharesTheServersLimits() throws Exception {
        try (var server = start("--max-sessions", "2", "--max-running", "1", "--max-message", "4KB")) {
            var first = new ConsoleClient(server);
            var second = new ConsoleClient(server);
            assertThatThrownBy(() -> new ConsoleClient(server)).hasMessageContaining("--max-sessions");
            assertThat(first.tryPost("run", Map.of("text", " ".repeat(5000))).statusCode())
                    .isEqualTo(413);
            first.post("run", Map.of("text", Servers.ENDLESS));
            JsonNode waiting = second.post("run", Map.of("text", "SELECT 1"));
            assertThat(waiting.get("state").asText()).isEqualTo("PENDING");
            first.post("cancel", Map.of());
            assertThat(second.finish(waiting).get("state").asText()).isEqualTo("FINISHED");
        }
    }

    @Test
    void endsIdleSessions() throws Exception {
        try (var server = start("--idle-timeout", "1s")) {
            var page = new ConsoleClient(server);
            Servers.awaitMetric(server, "skep_sessions 0");
            assertThat(page.tryGet("databases").statusCode()).isEqualTo(410);
        }
    }

    @Test
    void saysWhenAResultIsCutShortAndFreesItsRoom() throws Exception {
        try (var server = start("--max-result", "1MB")) {
            var page = new ConsoleClient(server);
            // More runs than the server has room for, were their rows not freed.
            for (int i = 0; i < 6; i++) {
                JsonNode status = page.attempt("SELECT n, space(100) FROM " + Servers.NUMBERS + " t");
                assertThat(status.at("/failure/problem").asText()).contains("1 MB of rows for one run");
                assertThat(status.at("/outcomes/0/complete").asBoolean()).isFalse();
                HttpResponse<String> download = page.tryGet("download?format=csv&" + ConsoleClient.lastOutcome(status));
                assertThat(download.headers().firstValue("Content-Disposition").orElseThrow())
                        .contains("partial-result.csv");
                assertThat(download.body().lines().count())
                        .isEqualTo(status.at("/outcomes/0/rows").asLong() + 1);
            }
        }
    }
}
