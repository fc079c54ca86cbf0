package dev.skep;

import java.util.ArrayDeque;
import java.util.Set;

/// A statement from its start until its last row has been read: what it holds, and whether it has been cancelled.
final class Execution implements AutoCloseable {
    private final Set<Execution> open;
    private final Watch watch;
    private final ArrayDeque<Runnable> releases = new ArrayDeque<>();
    private volatile boolean cancelled;

    /// @param open the session's executions, which this one is among until it is closed
    Execution(Set<Execution> open, Watch watch) {
        this.watch = watch;
        this.open = open;
        open.add(this);
    }

    /// Has `release` run at the close, before those given earlier.
    synchronized void hold(Runnable release) {
        releases.push(release);
    }

    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        return cancelled || watch.isCancelled();
    }

    @Override
    public synchronized void close() {
        open.remove(this);
        Runnable release = releases.poll();
        if (release != null) {
            try {
                release.run();
            } finally {
                close();
            }
        }
    }
}
