package dev.skep.server.session;

import dev.skep.Warehouse;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users.User;
import dev.skep.session.Access;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// All of a server's sessions and operations, and the threads that run them. Thread-safe.
public final class Sessions implements AutoCloseable {
    /// Some clients never close an operation, so those that have nothing more to give are forgotten at this limit.
    private static final int OPERATIONS_PER_SESSION = 100;

    private final Warehouse warehouse;
    private final Limits limits;
    private final boolean trusted;
    private final Counters counters = new Counters();
    private final Map<Handle, RemoteSession> sessions = new ConcurrentHashMap<>();
    private final Map<Handle, Operation> operations = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor workers;
    private volatile boolean draining;

    /// @param trusted whether sessions may run programs
    public Sessions(Warehouse warehouse, Limits limits, boolean trusted) {
        this.trusted = trusted;
        this.warehouse = warehouse;
        this.limits = limits;
        workers = new ThreadPoolExecutor(
                limits.running(),
                limits.running(),
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(limits.queued()),
                Thread.ofPlatform().name("skep-operation-", 1).daemon().factory());
    }

    /// @param user whose password has been checked, or null where the server has no passwords
    /// @param claimedName who the client says it is, which is believed where there are none
    public synchronized RemoteSession open(@Nullable User user, @Nullable String claimedName, int protocolVersion) {
        requireServing();
        if (sessions.size() >= limits.sessions()) {
            throw refusal(
                    "The server already has " + limits.sessions() + " sessions.",
                    "Close some, or raise --max-sessions.");
        }
        Access access = access(user, claimedName);
        var session = new RemoteSession(warehouse.session(Map.of(), access), access.user(), protocolVersion);
        sessions.put(session.handle(), session);
        return session;
    }

    private Access access(@Nullable User user, @Nullable String claimedName) {
        if (user == null) {
            return new Access(claimedName == null || claimedName.isEmpty() ? "anonymous" : claimedName, false, trusted);
        }
        // A program could write, so one who may only read can run none.
        return new Access(user.name(), user.readOnly(), trusted && !user.readOnly());
    }

    public RemoteSession session(Handle handle) {
        RemoteSession session = sessions.get(handle);
        if (session == null) {
            throw new SkepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Invalid SessionHandle: the session was closed, or idle for more than "
                            + limits.idle().toSeconds() + " seconds.",
                    "Connect again.");
        }
        session.touch();
        return session;
    }

    public Operation operation(Handle handle) {
        Operation operation = operations.get(handle);
        if (operation == null) {
            throw new SkepException(
                    ErrorCode.INVALID_ARGUMENT, "Invalid OperationHandle: the operation or its session was closed.");
        }
        operation.session().touch();
        return operation;
    }

    /// Queues `work`.
    public Operation start(RemoteSession session, Operation.Work work, Duration timeout) {
        requireServing();
        makeRoom(session);
        var operation = new Operation(session, work, timeout, counters);
        session.operations.add(operation);
        operations.put(operation.handle(), operation);
        try {
            workers.execute(operation::run);
        } catch (RejectedExecutionException _) {
            close(operation);
            throw refusal(
                    "The server already has " + limits.queued() + " statements waiting.",
                    "Try again later, or raise --max-queued.");
        }
        if (!sessions.containsKey(session.handle())) {
            close(operation);
        }
        counters.statements().increment();
        return operation;
    }

    private void makeRoom(RemoteSession session) {
        if (session.operations.size() < OPERATIONS_PER_SESSION) {
            return;
        }
        session.operations.stream().filter(each -> !each.isUnderWay()).forEach(this::close);
        if (session.operations.size() >= OPERATIONS_PER_SESSION) {
            throw refusal(
                    "The session already has " + OPERATIONS_PER_SESSION + " statements running or with unread rows.",
                    "Close some of them.");
        }
    }

    private void requireServing() {
        if (draining) {
            throw refusal("The server is shutting down.", "Connect again once it is back.");
        }
    }

    private SkepException refusal(String problem, String fix) {
        counters.refused().increment();
        return new SkepException(ErrorCode.LIMIT_EXCEEDED, problem, fix);
    }

    public void close(Operation operation) {
        operations.remove(operation.handle());
        operation.session().operations.remove(operation);
        operation.cancel();
    }

    public void close(RemoteSession session) {
        if (sessions.remove(session.handle()) != null) {
            // One that waits for its turn stops only once the one before it has.
            session.operations.forEach(Operation::abandon);
            session.operations.forEach(this::close);
            session.close();
        }
    }

    public void closeIdle() {
        sessions.values().stream().filter(each -> each.isIdle(limits.idle())).forEach(this::close);
    }

    /// Refuses new sessions and statements from now on.
    public void drain() {
        draining = true;
    }

    public boolean isDraining() {
        return draining;
    }

    /// Whether any statement is still to finish, or has rows still to be fetched.
    public boolean isBusy() {
        return operations.values().stream().anyMatch(Operation::isUnderWay);
    }

    public int sessionCount() {
        return sessions.size();
    }

    public int operationCount() {
        return operations.size();
    }

    public int running() {
        return workers.getActiveCount();
    }

    public int queued() {
        return workers.getQueue().size();
    }

    public Counters counters() {
        return counters;
    }

    @Override
    public void close() {
        drain();
        operations.values().forEach(Operation::abandon);
        List.copyOf(sessions.values()).forEach(this::close);
        workers.close();
    }
}
