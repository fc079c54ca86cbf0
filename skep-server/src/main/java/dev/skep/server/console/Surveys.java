package dev.skep.server.console;

import dev.skep.TableLayout;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/// The tables that one page has had listed, for as long as a listing is worth using again. Thread-safe.
final class Surveys {
    /// A listing is used again for this many times as long as it took, so a small table's is always fresh.
    private static final int REUSE = 30;

    private static final int TABLES_KEPT = 64;

    /// Calls for one table wait for each other, and share a listing.
    private static final class Slot {
        private SoftReference<Survey> kept = new SoftReference<>(null);
        private Instant began = Instant.MIN;
        private Instant expires = Instant.MIN;

        synchronized Survey get(Instant since, Supplier<TableLayout> listing) {
            Instant start = Instant.now();
            if (!began.isBefore(since) && start.isBefore(expires) && kept.get() instanceof Survey recent) {
                return recent;
            }
            var survey = new Survey(listing.get());
            Instant end = Instant.now();
            kept = new SoftReference<>(survey);
            began = start;
            expires = end.plus(Duration.between(start, end).multipliedBy(REUSE));
            return survey;
        }
    }

    private final Map<TableId, Slot> slots = new ConcurrentHashMap<>();

    /// @param since the earliest that the listing may have begun
    Survey get(TableId table, Instant since, Supplier<TableLayout> listing) {
        if (slots.size() > TABLES_KEPT) {
            clear();
        }
        return slots.computeIfAbsent(table, _ -> new Slot()).get(since, listing);
    }

    /// A listing that is under way is not kept either, since it may be from before a change.
    void clear() {
        slots.clear();
    }
}
