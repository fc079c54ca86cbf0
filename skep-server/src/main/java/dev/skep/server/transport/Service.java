package dev.skep.server.transport;

import dev.skep.server.security.Users.User;
import org.apache.thrift.TProcessor;
import org.jspecify.annotations.Nullable;

/// What answers on a port.
@FunctionalInterface
public interface Service {
    /// One client's calls.
    ///
    /// @param onDisconnect frees what the client has left behind. It may run during a call, and twice.
    record Connection(TProcessor processor, Runnable onDisconnect) {}

    /// @param user whose password has been checked, or null where the server has no passwords
    Connection connect(@Nullable User user);
}
