package dev.skep.spark.application;

import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// The Spark applications of this JVM, one for each set of `spark.*` settings that is in use. Thread-safe.
///
/// An application takes seconds to start and holds a share of the cluster, but no state of any warehouse. So every
/// session, of any warehouse, that has the same settings shares one, and a program that opens a connection for each
/// statement still finds warm executors.
public final class Applications {
    public static final Applications OF_JVM = new Applications();

    private static final class Entry {
        private final Application application;
        private final Map<String, String> settings;
        private int users;
        private long uses;

        Entry(Application application, Map<String, String> settings) {
            this.application = application;
            this.settings = settings;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final ClusterLoaders loaders = new ClusterLoaders();

    private Applications() {}

    /// The application for `settings`, which may still be starting. It must be released.
    public synchronized Application acquire(Settings settings) {
        Map<String, String> own = SparkSettings.of(settings);
        Entry entry = entries.stream()
                .filter(known -> known.settings.equals(own) && known.application.isAlive())
                .findFirst()
                .orElseGet(() -> start(own));
        entry.users++;
        entry.uses++;
        return entry.application;
    }

    /// Idle applications are stopped first, or they might hold the very cores that the new one is to have.
    private Entry start(Map<String, String> own) {
        CompletableFuture<?>[] stops = List.copyOf(entries).stream()
                .map(idle -> stopIfUnused(idle, idle.uses))
                .toArray(CompletableFuture<?>[]::new);
        var entry = new Entry(new Application(own, loaders, CompletableFuture.allOf(stops)), own);
        entries.add(entry);
        return entry;
    }

    public synchronized void release(Application application, Settings settings) {
        Duration idle = settings.get(SkepSettings.SPARK_IDLE);
        for (Entry entry : entries) {
            if (entry.application.equals(application) && --entry.users == 0) {
                long uses = entry.uses;
                CompletableFuture.delayedExecutor(idle.toMillis(), TimeUnit.MILLISECONDS)
                        .execute(() -> {
                            var _ = stopIfUnused(entry, uses);
                        });
            }
        }
    }

    private synchronized CompletableFuture<?> stopIfUnused(Entry entry, long uses) {
        return entry.users == 0 && entry.uses == uses && entries.remove(entry)
                ? entry.application.stop()
                : CompletableFuture.completedFuture(true);
    }
}
