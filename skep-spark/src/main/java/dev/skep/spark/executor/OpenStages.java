package dev.skep.spark.executor;

import dev.skep.spark.wire.Parcel;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// The stages that this executor has tasks of. Nobody tells an executor that a stage is over, so one is closed when it
/// has had no task for a moment, or sooner if another needs its memory. Thread-safe.
final class OpenStages {
    private static final Executor A_MOMENT_LATER = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    record Unpacked(OpenStage stage, Map<String, Parcel.Function> functions) {}

    private static final class Entry {
        private final Unpacked unpacked;
        private int tasks;
        private long leases;

        Entry(Unpacked unpacked) {
            this.unpacked = unpacked;
        }
    }

    /// One task's hold on its stage, to be closed once.
    final class Lease {
        private final long id;
        private final Entry entry;

        private Lease(long id, Entry entry) {
            this.id = id;
            this.entry = entry;
        }

        Unpacked unpacked() {
            return entry.unpacked;
        }

        void close() {
            synchronized (OpenStages.this) {
                long leases = entry.leases;
                if (--entry.tasks == 0) {
                    A_MOMENT_LATER.execute(() -> expire(id, entry, leases));
                }
            }
        }
    }

    private final Map<Long, Entry> open = new HashMap<>();

    synchronized Lease lease(long id, Supplier<Unpacked> opener) {
        Entry entry = open.get(id);
        if (entry == null) {
            Map.copyOf(open).forEach((other, idle) -> expire(other, idle, idle.leases));
            entry = new Entry(opener.get());
            open.put(id, entry);
        }
        entry.tasks++;
        entry.leases++;
        return new Lease(id, entry);
    }

    private synchronized void expire(long id, Entry entry, long leases) {
        if (entry.tasks == 0 && entry.leases == leases && open.remove(id, entry)) {
            entry.unpacked.stage().close();
        }
    }
}
