package dev.skep.storage;

import dev.skep.error.SkepException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Runs operations that mostly wait for a disk or a network several at a time. A file system serves the syncs that wait
/// together with one write of its journal.
public final class Overlapped {
    private static final int MAX_THREADS = 32;

    private Overlapped() {}

    /// Begins one operation on a thread of its own.
    static <T> CompletableFuture<T> start(Supplier<T> operation) {
        return CompletableFuture.supplyAsync(
                operation, Thread.ofPlatform().name("skep-storage").daemon()::start);
    }

    static <T> T await(CompletableFuture<T> started) {
        try {
            return started.join();
        } catch (CompletionException e) {
            throw SkepException.from(e.getCause() == null ? e : e.getCause());
        }
    }

    @FunctionalInterface
    public interface Request<T> {
        void send(T item) throws IOException;
    }

    /// As [#forEach], for the calls of an [ObjectStore].
    public static <T> void forEachRequest(Collection<T> items, Request<T> request) throws IOException {
        var failure = new AtomicReference<IOException>();
        forEach(items, item -> {
            try {
                if (failure.get() == null) {
                    request.send(item);
                }
            } catch (IOException e) {
                failure.compareAndSet(null, e);
            }
        });
        if (failure.get() instanceof IOException first) {
            throw first;
        }
    }

    /// The results of [#forEach], in the order of `items`.
    public static <T, R> List<R> map(List<T> items, Function<T, R> operation) {
        var results = new ArrayList<R>(Collections.nCopies(items.size(), null));
        forEach(IntStream.range(0, items.size()).boxed().toList(), i -> results.set(i, operation.apply(items.get(i))));
        return results;
    }

    /// As [#map] for work on a remote `location`. The local disk answers at once, so there it takes no threads.
    public static <T, R> List<R> mapAt(String location, List<T> items, Function<T, R> operation) {
        return Locations.scheme(location) == null
                ? items.stream().map(operation).toList()
                : map(items, operation);
    }

    /// Returns once none is running. After a failure no more are begun, and the first is thrown.
    public static <T> void forEach(Collection<T> items, Consumer<T> operation) {
        forEach(items, MAX_THREADS, operation);
    }

    public static <T> void forEach(Collection<T> items, int threads, Consumer<T> operation) {
        var waiting = new ConcurrentLinkedQueue<>(items);
        var failure = new AtomicReference<Throwable>();
        Supplier<Boolean> worker = () -> {
            try {
                for (T item = waiting.poll(); item != null; item = waiting.poll()) {
                    operation.accept(item);
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                waiting.clear();
            }
            return true;
        };
        var helpers = new ArrayList<CompletableFuture<Boolean>>();
        for (int i = 1; i < Math.min(threads, items.size()) && !waiting.isEmpty(); i++) {
            helpers.add(start(worker));
        }
        var _ = worker.get();
        helpers.forEach(CompletableFuture::join);
        if (failure.get() instanceof Throwable first) {
            throw SkepException.from(first);
        }
    }
}
