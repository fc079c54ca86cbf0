package dev.skep.server.transport;

import com.sun.net.httpserver.HttpExchange;
import dev.skep.server.security.Users.User;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// What browsers are served on the HTTP port: every request that is not for `/health`, `/metrics` or Thrift.
@FunctionalInterface
public interface Pages {
    /// Called on a thread of its own, once the request has logged in and is known not to be another site's. The
    /// exchange is closed afterwards.
    ///
    /// @param body the request's, read whole and within the server's limit
    /// @param user whose password has been checked, or null where the server has no passwords
    void serve(HttpExchange exchange, byte[] body, @Nullable User user) throws IOException;
}
