package dev.skep.cli.process;

import dev.skep.error.SkepException;
import java.io.PrintStream;

/// While it is open, Ctrl-C or SIGTERM cancels the running statement and removes its files before the process ends.
public final class Interruption implements AutoCloseable {
    private interface Closing extends AutoCloseable {
        @Override
        void close();
    }

    private final Thread hook;
    private volatile Runnable first = () -> {};

    /// @param close closes the warehouse
    public Interruption(Runnable close, PrintStream err) {
        hook = new Thread(() -> {
            try (Closing _ = close::run) {
                first.run();
            } catch (SkepException e) {
                err.println("FAILED: " + e.getMessage());
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /// Has an interruption run `action` before it cancels anything.
    public void beginWith(Runnable action) {
        first = action;
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The hook is running: this is the interruption.
        }
    }
}
