package dev.skep.server.console;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/// The disk space that all runs' rows share. Thread-safe.
final class Spools {
    /// How many runs of the largest size there is room for.
    private static final int FULL_RUNS = 4;

    private final Path folder;
    private final long runBytes;
    private final AtomicLong used = new AtomicLong();

    Spools(Path folder, long runBytes) {
        this.folder = folder;
        this.runBytes = runBytes;
    }

    Spool open() {
        return new Spool(folder, this);
    }

    /// Takes `bytes` more for a run that has `held`.
    void take(long bytes, long held) {
        if (held + bytes > runBytes) {
            throw full(runBytes, "one run");
        }
        if (used.addAndGet(bytes) > FULL_RUNS * runBytes) {
            giveBack(bytes);
            throw full(FULL_RUNS * runBytes, "all its pages");
        }
    }

    void giveBack(long bytes) {
        used.addAndGet(-bytes);
    }

    private static SkepException full(long limit, String whose) {
        return new SkepException(
                ErrorCode.LIMIT_EXCEEDED,
                "The console keeps " + (limit >> 20) + " MB of rows for " + whose + ", and this result has more.",
                "Add a LIMIT, take all of it with the command line or JDBC, or raise --max-result.");
    }
}
