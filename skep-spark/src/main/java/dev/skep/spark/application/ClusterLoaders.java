package dev.skep.spark.application;

import dev.skep.spark.bridge.BridgeClassLoader;
import dev.skep.spark.bridge.Cluster;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Loads Spark. It allows one application at a time in a class loader, and its classes can never be unloaded, so each
/// loader serves one application after another. Thread-safe.
final class ClusterLoaders {
    private final Map<List<Path>, ArrayDeque<Cluster>> idle = new HashMap<>();
    private final IdentityHashMap<Cluster, ArrayDeque<Cluster>> homes = new IdentityHashMap<>();

    synchronized Cluster take(List<Path> classPath) {
        ArrayDeque<Cluster> home = idle.computeIfAbsent(classPath, _ -> new ArrayDeque<>());
        if (!home.isEmpty()) {
            return home.pop();
        }
        Cluster cluster = new BridgeClassLoader("spark", classPath).create(Cluster.IMPLEMENTATION, Cluster.class);
        JvmOptions.apply(cluster.jvmOptions());
        homes.put(cluster, home);
        return cluster;
    }

    /// @param cluster one that has stopped
    synchronized void giveBack(Cluster cluster) {
        Objects.requireNonNull(homes.get(cluster)).push(cluster);
    }
}
