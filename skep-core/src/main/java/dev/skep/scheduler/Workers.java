package dev.skep.scheduler;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// One query's threads. The first failure among them is the query's, and tells the others to stop.
public final class Workers {
    /// Expressions and pipelines are walked by recursion, as deep as the parser lets them nest. Unused stack costs
    /// nothing.
    private static final long STACK_BYTES = 256 << 20;

    private final Executor executor;
    private final int maxThreads;
    private final Runnable onFailure;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Workers(Executor executor, int maxThreads, Runnable onFailure) {
        this.executor = executor;
        this.maxThreads = Math.max(1, maxThreads);
        this.onFailure = onFailure;
    }

    /// A pool for the workers of many queries. Idle threads end by themselves.
    public static Executor newThreads() {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                5,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                Thread.ofPlatform()
                        .name("skep-worker-", 1)
                        .daemon()
                        .stackSize(STACK_BYTES)
                        .factory());
    }

    public @Nullable Throwable failure() {
        return failure.get();
    }

    /// Runs `work` on up to `wanted` threads at once, the caller's among them, and waits for them all.
    void run(int wanted, Runnable work) {
        int helpers = Math.clamp(wanted, 1, maxThreads) - 1;
        var finished = new Semaphore(0);
        for (int i = 0; i < helpers; i++) {
            executor.execute(() -> {
                guard(work);
                finished.release();
            });
        }
        guard(work);
        finished.acquireUninterruptibly(helpers);
    }

    /// Runs `work` on this thread, and keeps its failure.
    public void guard(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    public void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
        onFailure.run();
    }
}
