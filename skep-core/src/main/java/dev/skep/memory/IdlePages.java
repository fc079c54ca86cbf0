package dev.skep.memory;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// Keeps the last query's pages for a few seconds, since a script's next statement would spend a tenth of its time on
/// getting them from the system again. Thread-safe.
public final class IdlePages {
    private static final long KEPT_SECONDS = 5;

    /// Has an identity, so that an old timer never closes pages that have been taken and left again.
    private static final class Stay {
        private final Pages pages;

        Stay(Pages pages) {
            this.pages = pages;
        }
    }

    private final AtomicReference<@Nullable Stay> idle = new AtomicReference<>();

    /// Empty pages, of which no more than `mostBytes` have been taken from the system.
    public Pages take(long mostBytes) {
        Stay stay = idle.getAndSet(null);
        if (stay != null && stay.pages.bytes() <= mostBytes) {
            return stay.pages;
        }
        close(stay);
        return new Pages();
    }

    /// Takes pages that will not be read again.
    public void leave(Pages pages) {
        pages.freeAll();
        var stay = new Stay(pages);
        close(idle.getAndSet(stay));
        CompletableFuture.delayedExecutor(KEPT_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (idle.compareAndSet(stay, null)) {
                close(stay);
            }
        });
    }

    private static void close(@Nullable Stay stay) {
        if (stay != null) {
            stay.pages.close();
        }
    }
}
