package dev.skep.server.console;

import static java.net.HttpURLConnection.HTTP_GONE;

import dev.skep.error.ErrorCode;
import dev.skep.server.security.Users.User;
import dev.skep.server.session.RemoteSession;
import dev.skep.server.session.Sessions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The open pages' sessions. They are the server's own, so they count against its limits and end when idle.
final class Desks {
    /// How long a session outlives its page, which may only be reloading.
    private static final int GRACE_SECONDS = 60;

    private final Sessions sessions;
    private final Spools spools;
    private final Map<String, Desk> byToken = new ConcurrentHashMap<>();
    /// Each desk whose page has gone, with a mark of that departure.
    private final Map<Desk, Object> left = new ConcurrentHashMap<>();

    Desks(Sessions sessions, Spools spools) {
        this.sessions = sessions;
        this.spools = spools;
    }

    Desk open(@Nullable User user) {
        RemoteSession remote = sessions.open(user, null, 0);
        var desk = new Desk(sessions, remote, user, spools);
        String token = remote.handle().token();
        byToken.put(token, desk);
        remote.onClose(() -> {
            byToken.remove(token);
            left.remove(desk);
            desk.close();
        });
        return desk;
    }

    Desk find(String token, @Nullable User user) {
        Desk desk = byToken.get(token);
        if (desk == null || (user != null && !user.name().equals(desk.remote().user()))) {
            throw new Refusal(
                    HTTP_GONE,
                    ErrorCode.INVALID_ARGUMENT,
                    "The session has ended: it was idle too long, or the server was restarted.");
        }
        left.remove(desk);
        // Asking for it counts as a use.
        sessions.session(desk.remote().handle());
        return desk;
    }

    /// Closes `desk` after a while, unless its page comes back. A script that is running is let finish first.
    void leave(Desk desk) {
        var departure = new Object();
        left.put(desk, departure);
        CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (!left.remove(desk, departure)) {
                return;
            }
            if (desk.isBusy()) {
                leave(desk);
            } else {
                sessions.close(desk.remote());
            }
        });
    }
}
