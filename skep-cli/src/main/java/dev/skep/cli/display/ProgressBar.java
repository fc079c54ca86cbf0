package dev.skep.cli.display;

import dev.skep.cli.process.Streams;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.function.DoubleSupplier;

/// While it is open, shows on the terminal's last line how far a statement has come, once nothing else has been
/// printed for a while. Closing it leaves no trace.
public final class ProgressBar implements AutoCloseable {
    private static final Duration QUIET = Duration.ofMillis(700);
    private static final Duration FRAME = Duration.ofMillis(100);
    private static final int LONGEST_BAR = 40;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Streams streams;
    private final DoubleSupplier fraction;
    private final long startNanos = System.nanoTime();
    private final Thread painter;
    private long quietSinceNanos = startNanos;
    private boolean shown;
    private boolean closed;

    /// @param fraction from 0 to 1; asked from another thread
    /// @param wanted false for a bar that never shows
    public ProgressBar(Streams streams, DoubleSupplier fraction, boolean wanted) {
        this.streams = streams;
        this.fraction = fraction;
        painter = Thread.ofPlatform().daemon().name("skep-progress").unstarted(this::paint);
        if (wanted && streams.canRedraw()) {
            painter.start();
        }
    }

    /// A stream to the same screen, for which the bar makes way.
    public OutputStream sharing(OutputStream screen) {
        return new FilterOutputStream(screen) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                synchronized (ProgressBar.this) {
                    hide();
                    out.write(bytes, start, length);
                    quietSinceNanos = System.nanoTime();
                }
            }
        };
    }

    public synchronized void hide() {
        if (shown) {
            streams.err().print(ERASE_LINE);
            shown = false;
        }
        quietSinceNanos = System.nanoTime();
    }

    private void paint() {
        try {
            while (true) {
                Thread.sleep(FRAME);
                draw();
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    private synchronized void draw() {
        long now = System.nanoTime();
        if (!closed && now - quietSinceNanos >= QUIET.toNanos()) {
            Duration elapsed = Duration.ofNanos(now - startNanos);
            streams.err().print("\r" + line(fraction.getAsDouble(), elapsed, streams.columns()) + "\u001b[K");
            shown = true;
        }
    }

    /// Shorter than `columns`: a line that wrapped could not be erased.
    static String line(double fraction, Duration elapsed, int columns) {
        String figures = " " + (int) (fraction * 100) + "%  " + Elapsed.format(elapsed, 1);
        int length = Math.clamp(columns - 20L, 0, LONGEST_BAR);
        int done = (int) (fraction * length);
        String line = "█".repeat(done) + "░".repeat(length - done) + figures;
        return line.substring(0, Math.min(line.length(), columns - 1));
    }

    @Override
    public synchronized void close() {
        closed = true;
        painter.interrupt();
        hide();
    }
}
