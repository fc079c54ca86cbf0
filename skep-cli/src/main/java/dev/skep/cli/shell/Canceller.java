package dev.skep.cli.shell;

import dev.skep.cli.process.Streams;
import dev.skep.cli.script.ScriptRunner;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;

/// While it is open, Ctrl-C cancels the runner's statements and leaves the process alive.
final class Canceller implements AutoCloseable {
    private static final Duration RETRY = Duration.ofMillis(50);
    /// A statement that takes longer to stop is stuck, most likely in a user's own function.
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final int INTERRUPTED_STATUS = 130;

    private final Terminal terminal;
    private final ScriptRunner runner;
    private final Streams streams;
    private final Attributes attributes;
    private final Terminal.SignalHandler previous;
    private final AtomicBoolean pressed = new AtomicBoolean();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean stuck;

    Canceller(Terminal terminal, ScriptRunner runner, Streams streams) {
        this.terminal = terminal;
        this.runner = runner;
        this.streams = streams;
        attributes = terminal.getAttributes();
        // What is typed ahead belongs after the next prompt, not among the rows.
        terminal.echo(false);
        previous = terminal.handle(Terminal.Signal.INT, _ -> press());
    }

    private void press() {
        if (stuck) {
            terminal.setAttributes(attributes);
            // An orderly end would wait for the statement. The journal undoes whatever it has written.
            Runtime.getRuntime().halt(INTERRUPTED_STATUS);
        }
        if (!pressed.getAndSet(true)) {
            Thread.ofPlatform().daemon().name("skep-cancel").start(this::insist);
        }
    }

    /// A statement that is still being parsed misses a cancellation, and so does the next of a file that is
    /// sourced.
    private void insist() {
        long start = System.nanoTime();
        try {
            do {
                cancelUnlessEnded();
                if (!stuck && System.nanoTime() - start > PATIENCE.toNanos()) {
                    stuck = true;
                    streams.err().println("\nThe statement has not stopped yet. Ctrl-C again leaves the shell.");
                }
            } while (!ended.await(RETRY.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /// Never the statement that the person types next.
    private synchronized void cancelUnlessEnded() {
        if (ended.getCount() > 0) {
            runner.cancel();
        }
    }

    @Override
    public synchronized void close() {
        ended.countDown();
        terminal.handle(Terminal.Signal.INT, previous);
        terminal.setAttributes(attributes);
    }
}
