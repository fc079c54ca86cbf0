package dev.skep.spark.application;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.spark.bridge.Cluster;
import dev.skep.spark.executor.ExecutorEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/// One Spark application, which starts in the background so that a statement's wait for it can be cancelled.
public final class Application {
    /// Spark's threads descend from these, so none of them keeps the JVM from ending.
    private static final Executor OWN_THREAD = work -> Thread.ofPlatform()
            .name("skep-spark")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .start(work);

    private record Started(Cluster cluster, Shipping shipping, boolean speculates) {}

    private final ClusterLoaders loaders;
    private final Path log = Path.of(System.getProperty("java.io.tmpdir"), "skep-spark-" + UUID.randomUUID() + ".log");
    private final CompletableFuture<Started> started;

    /// @param own the session's settings for Spark
    /// @param room completes when it may start
    Application(Map<String, String> own, ClusterLoaders loaders, CompletableFuture<?> room) {
        this.loaders = loaders;
        started = room.handleAsync((_, _) -> start(own), OWN_THREAD);
    }

    private Started start(Map<String, String> own) {
        var installation = Installation.find(own);
        Map<String, String> settings = SparkSettings.complete(own, installation);
        Masters.requireReachable(Objects.requireNonNull(settings.get(SparkSettings.MASTER)));
        Cluster cluster = loaders.take(installation.classPath());
        try {
            cluster.start(settings, log, new ExecutorEngine());
        } catch (Exception | LinkageError e) {
            loaders.giveBack(cluster);
            throw explain("Spark could not start", e);
        }
        return new Started(cluster, new Shipping(cluster), Boolean.parseBoolean(settings.get("spark.speculation")));
    }

    /// Fails with a `SkepException`. The other methods are for once it has succeeded.
    public CompletableFuture<?> started() {
        return started;
    }

    public Cluster cluster() {
        return started.resultNow().cluster();
    }

    public Shipping shipping() {
        return started.resultNow().shipping();
    }

    public boolean speculates() {
        return started.resultNow().speculates();
    }

    boolean isAlive() {
        return !started.isDone()
                || (!started.isCompletedExceptionally() && cluster().isRunning());
    }

    /// Says why Spark gave up on a job.
    public SkepException failure(Throwable cause) {
        return explain("Spark gave up on the statement", cause);
    }

    private SkepException explain(String what, Throwable cause) {
        // Spark's messages run on into stack traces.
        String why = Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .strip()
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\b([a-z]+\\.)+\\w+(Exception|Error): |[.:]$", "");
        return new SkepException(
                ErrorCode.IO, what + ": " + why + ".", Files.exists(log) ? "Its log is " + log + "." : null, cause);
    }

    CompletableFuture<?> stop() {
        return started.thenAcceptAsync(
                running -> {
                    running.cluster().stop();
                    running.shipping().close();
                    loaders.giveBack(running.cluster());
                },
                OWN_THREAD);
    }
}
