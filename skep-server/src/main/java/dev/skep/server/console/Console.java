package dev.skep.server.console;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users.User;
import dev.skep.server.session.Sessions;
import dev.skep.server.transport.Pages;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Answers browsers, and keeps other sites from using what a browser is allowed.
public final class Console implements Pages {
    private static final String API = "/console/api/";

    /// Nothing inline runs, nothing comes from elsewhere, no string becomes markup, and no other page frames this
    /// one.
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private final ObjectMapper json = new ObjectMapper();
    private final Assets assets = new Assets();
    private final Api api;

    /// @param scratch the folder for the files that hold results
    /// @param maxResultBytes the most that one run's rows may take there
    public Console(Sessions sessions, Path scratch, long maxResultBytes) {
        api = new Api(new Desks(sessions, new Spools(scratch, maxResultBytes)));
    }

    @Override
    public void serve(HttpExchange exchange, byte[] body, @Nullable User user) throws IOException {
        Headers reply = exchange.getResponseHeaders();
        reply.set("Content-Security-Policy", POLICY);
        reply.set("X-Frame-Options", "DENY");
        reply.set("X-Content-Type-Options", "nosniff");
        reply.set("Cross-Origin-Resource-Policy", "same-origin");
        reply.set("Cross-Origin-Opener-Policy", "same-origin");
        reply.set("Referrer-Policy", "same-origin");
        reply.set("Cache-Control", "no-store");
        var call = new Call(exchange, body, user, json);
        String path = exchange.getRequestURI().getPath();
        try {
            // A link on another site may lead to the page, which does nothing until its reader does.
            if (!path.equals("/") && isFromAnotherSite(exchange)) {
                throw new Refusal(
                        HTTP_FORBIDDEN, ErrorCode.PERMISSION_DENIED, "Other sites' pages may not call this server.");
            }
            if (path.startsWith(API)) {
                api.serve(call, path.substring(API.length()));
            } else {
                assets.serve(call, path);
            }
        } catch (Refusal refusal) {
            call.fail(refusal.status(), refusal.reason());
        } catch (RuntimeException | Error e) {
            SkepException failure = SkepException.from(e);
            call.fail(Refusal.statusOf(failure.code()), failure);
        }
    }

    /// A browser sends no `Origin` with another site's image, script or link, but does say this.
    private static boolean isFromAnotherSite(HttpExchange exchange) {
        String site = exchange.getRequestHeaders().getFirst("Sec-Fetch-Site");
        return site != null && !site.equals("same-origin") && !site.equals("none");
    }
}
