package dev.skep;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.Store;
import dev.skep.catalog.Stores;
import dev.skep.commit.Committer;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.error.Suggestions;
import dev.skep.format.FileCache;
import dev.skep.memory.MemoryBudget;
import dev.skep.scheduler.LocalScheduler;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.LocalFiles;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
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

    private record Opened(Store store, Committer committer) {}

    private final Foundation foundation;
    private final String root;
    private final Storage storage;
    private final MemoryBudget memory;
    private final FileCache cache;
    private final Map<String, Scheduler> schedulers = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skep-statement-", 1)
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());
    private final Future<Opened> opened;

    Services(Path folder, String catalogUrl, Settings settings, Storage storage) {
        this(inFolder(folder.toAbsolutePath().normalize().toString(), catalogUrl, storage), settings);
    }

    Services(Foundation foundation, Settings settings) {
        this.foundation = foundation;
        root = foundation.root();
        storage = foundation.storage();
        memory = new MemoryBudget(settings.get(SkepSettings.MEMORY_LIMIT));
        cache = new FileCache(settings.get(SkepSettings.CACHE_SIZE));
        // Loading SQLite takes as long as warming the parser, so the two overlap.
        opened = threads.submit(() -> {
            Store store = foundation.store().get();
            var committer = new Committer(root, store.journal(), storage);
            committer.recover();
            return new Opened(store, committer);
        });
    }

    private static Foundation inFolder(String root, String catalogUrl, Storage storage) {
        String home = Locations.child(root, Committer.HOME);
        storage.makeFolders(home);
        return new Foundation(
                root, storage, () -> Stores.open(catalogUrl, Path.of(home), root), LocalFiles.OF_PROCESS, null);
    }

    LocalFiles localFiles() {
        return foundation.localFiles();
    }

    String root() {
        return root;
    }

    Storage storage() {
        return storage;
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

    Committer committer() {
        return await(opened).committer();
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
            ServiceLoader.load(Scheduler.class).forEach(found -> schedulers.putIfAbsent(found.name(), found));
        }
        Scheduler scheduler = schedulers.get(name);
        if (scheduler == null) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "skep.engine names '" + name + "', which is not on the class path.",
                    Suggestions.didYouMean(name, schedulers.keySet()));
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
    }
}
