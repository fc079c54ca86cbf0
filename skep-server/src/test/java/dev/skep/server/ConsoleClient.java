package dev.skep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.Map;

/// Makes the calls that the console's page makes, in a session of its own.
final class ConsoleClient {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Server server;
    private final String login;
    final JsonNode welcome;

    ConsoleClient(Server server) throws Exception {
        this(server, "");
    }

    /// @param login a name, a colon and a password
    ConsoleClient(Server server, String login) throws Exception {
        this.server = server;
        this.login = login;
        welcome = accepted(Servers.send(posting(request("/console/api/sessions"), Map.of())));
    }

    HttpRequest.Builder request(String path) {
        return Servers.request(server, path)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    String path(String call) {
        return "/console/api/sessions/" + welcome.get("token").asText() + "/" + call;
    }

    static HttpRequest.Builder posting(HttpRequest.Builder request, Object body) throws Exception {
        return request.header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)));
    }

    HttpResponse<String> tryGet(String call) throws Exception {
        return Servers.send(request(path(call)));
    }

    HttpResponse<String> tryPost(String call, Object body) throws Exception {
        return Servers.send(posting(request(path(call)), body));
    }

    JsonNode get(String call) throws Exception {
        return accepted(tryGet(call));
    }

    JsonNode post(String call, Object body) throws Exception {
        return accepted(tryPost(call, body));
    }

    /// Answers the run's last status, whether or not it succeeded.
    JsonNode attempt(String script) throws Exception {
        return finish(post("run", Map.of("text", script)));
    }

    /// Answers the parameters that name the script's last outcome.
    String run(String script) throws Exception {
        JsonNode status = attempt(script);
        assertThat(status.get("state").asText()).as(status.toString()).isEqualTo("FINISHED");
        return lastOutcome(status);
    }

    static String lastOutcome(JsonNode status) {
        return "run=" + status.get("run") + "&outcome="
                + (status.get("outcomes").size() - 1);
    }

    JsonNode finish(JsonNode started) throws Exception {
        JsonNode status = started;
        while (status.get("state").asText().matches("PENDING|RUNNING")) {
            status = get("status?run=" + status.get("run"));
        }
        return status;
    }

    private static JsonNode accepted(HttpResponse<String> response) throws Exception {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }
}
