package dev.skep.storage;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// Sends large files to the disk while the next ones are being made, so that a commit finds little left to wait for.
/// Thread-safe.
final class WriteBehind {
    /// Smaller files cost less when they are all synced together.
    private static final long LEAST_BYTES = 1 << 20;

    private final Consumer<String> sync;
    /// Those still running, and those that failed: the system tells of a lost write only once.
    private final ConcurrentHashMap<String, CompletableFuture<Boolean>> unsettled = new ConcurrentHashMap<>();

    WriteBehind(Consumer<String> sync) {
        this.sync = sync;
    }

    void start(String path, long length) {
        if (length >= LEAST_BYTES) {
            var running = Overlapped.start(() -> {
                sync.accept(path);
                return true;
            });
            unsettled.put(path, running);
            var _ = running.thenRun(() -> unsettled.remove(path, running));
        }
    }

    void awaitAllUnder(String folder) {
        unsettled.keySet().stream()
                .filter(path -> Locations.contains(folder, path))
                .forEach(this::await);
    }

    /// Waits for any early sync of `path`, and throws its failure.
    void await(String path) {
        CompletableFuture<Boolean> running = unsettled.remove(path);
        if (running != null) {
            var _ = Overlapped.await(running);
        }
    }
}
