package dev.skep;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.Store;
import dev.skep.commit.Committer;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.format.FileCache;
import dev.skep.memory.MemoryBudget;
import dev.skep.plugin.Plugins;
import dev.skep.scheduler.LocalScheduler;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.LocalFiles;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.storage.Storage;
import dev.skep.storage.Storages;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/// What the sessions of one warehouse share.
final class Services implements AutoCloseable {
    /// Generated SQL nests deeply. Only the pages that are touched cost memory.
    private static final long STACK_BYTES = 512L << 20;

    private static final String SPARK = "spark";

    private record Opened(Store store, Committer committer) {}

    private final Foundation foundation;
    private final String root;
    private final Storages storages = new Storages();
    private final MemoryBudget memory;
    private final FileCache cache;
    private final Map<String, Scheduler> schedulers = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skep-statement-", 1)
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());
    private final Future<Opened> opened;

    Services(Foundation foundation, Settings settings) {
        this.foundation = foundation;
        root = foundation.root();
        Storage real = storages.with(settings);
        Storage storage = foundation.guard().apply(real);
        memory = new MemoryBudget(settings.get(SkepSettings.MEMORY_LIMIT));
        cache = new FileCache(settings.get(SkepSettings.CACHE_SIZE));
        // Loading SQLite takes as long as warming the parser, so the two overlap.
        opened = threads.submit(() -> {
            Store store = foundation.store().apply(real);
            var committer = new Committer(root, store.journal(), storage);
            committer.recover();
            return new Opened(store, committer);
        });
    }

    LocalFiles localFiles() {
        return foundation.localFiles();
    }

    String root() {
        return root;
    }

    Storage storage(Settings settings) {
        return foundation.guard().apply(storages.with(settings));
    }

    MemoryBudget memory() {
        return memory;
    }

    FileCache cache() {
        return cache;
    }

    Catalog catalog() {
        return await(opened).store().catalog();
    }

    Committer committer(Settings settings) {
        return await(opened).committer().using(storage(settings));
    }

    synchronized Scheduler scheduler(String name) {
        if (foundation.engine() instanceof Scheduler only) {
            return only;
        }
        if (schedulers.isEmpty()) {
            Scheduler local = new LocalScheduler();
            schedulers.put(local.name(), local);
        }
        if (!schedulers.containsKey(name)) {
            // Asking for the module may build it, which a misspelt name should not.
            Optional<Scheduler> found = name.equals(SPARK)
                    ? Plugins.find(
                            Scheduler.class, SPARK, provider -> provider.name().equals(name))
                    : ServiceLoader.load(Scheduler.class).stream()
                            .map(ServiceLoader.Provider::get)
                            .filter(provider -> provider.name().equals(name))
                            .findFirst();
            found.ifPresent(scheduler -> schedulers.put(name, scheduler));
        }
        Scheduler scheduler = schedulers.get(name);
        if (scheduler == null) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "skep.engine names '" + name + "', which is not on the class path.",
                    name.equals(SPARK) ? "Add skep-spark to it." : "Use local or spark.");
        }
        return scheduler;
    }

    /// Runs `work` on a thread with a large stack, and waits for it.
    <T> T call(Supplier<T> work) {
        return await(threads.submit(work::get));
    }

    /// An interrupt is kept for the caller, but does not end the wait: the work may be half way through a commit.
    private static <T> T await(Future<T> future) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return future.get();
                } catch (InterruptedException _) {
                    interrupted = true;
                } catch (ExecutionException e) {
                    throw SkepException.from(e.getCause() == null ? e : e.getCause());
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        threads.close();
        if (opened.state() == Future.State.SUCCESS) {
            opened.resultNow().store().close();
        }
        storages.close();
    }
}
