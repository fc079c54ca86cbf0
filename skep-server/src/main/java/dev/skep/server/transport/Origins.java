package dev.skep.server.transport;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.util.Objects;
import java.util.regex.Pattern;

/// Tells which web page, if any, a request comes from. A browser would let any page reach its reader's loopback.
final class Origins {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost|127(\\.\\d+){3}|\\[(::1|0(:0){6}:1)])(:\\d+)?");

    private Origins() {}

    static boolean isFromPage(HttpExchange exchange) {
        return exchange.getRequestHeaders().containsKey("Origin");
    }

    /// Whether the request is from the server's own pages, or from no page at all.
    static boolean isOwnSite(HttpExchange exchange, Gate gate) {
        Headers headers = exchange.getRequestHeaders();
        String host = Objects.requireNonNullElse(headers.getFirst("Host"), "");
        // Another site could point its own name at loopback, and only a password would then keep it out.
        if (gate.users() == null && !LOOPBACK.matcher(host).matches()) {
            return false;
        }
        String origin = headers.getFirst("Origin");
        return origin == null || origin.equalsIgnoreCase((gate.tls() == null ? "http://" : "https://") + host);
    }
}
