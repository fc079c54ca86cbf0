package dev.skep.server.session;

import dev.skep.Session;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// A client's session, with its open operations.
public final class RemoteSession {
    final Set<Operation> operations = ConcurrentHashMap.newKeySet();

    private final Handle handle = Handle.random();
    private final Session local;
    private final String user;
    private final int protocolVersion;
    private volatile long lastUsed = System.nanoTime();
    private volatile Runnable afterClose = () -> {};

    RemoteSession(Session local, String user, int protocolVersion) {
        this.local = local;
        this.user = user;
        this.protocolVersion = protocolVersion;
    }

    public Handle handle() {
        return handle;
    }

    /// The warehouse's session behind it. What may take long should run as an [Operation].
    public Session local() {
        return local;
    }

    public String user() {
        return user;
    }

    /// As the client gave it, if its protocol has versions.
    public int protocolVersion() {
        return protocolVersion;
    }

    /// Has `action` run when the session closes, after its operations, in place of any earlier one.
    public void onClose(Runnable action) {
        afterClose = action;
    }

    void close() {
        try (local) {
            afterClose.run();
        }
    }

    void touch() {
        lastUsed = System.nanoTime();
    }

    boolean isIdle(Duration limit) {
        return operations.stream().allMatch(Operation::isSettled) && System.nanoTime() - lastUsed > limit.toNanos();
    }
}
