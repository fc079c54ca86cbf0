package dev.skep.spark.rdd;

import dev.skep.spark.bridge.Cluster;
import dev.skep.spark.bridge.Engine;
import dev.skep.spark.bridge.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.launcher.JavaModuleOptions;
import org.jspecify.annotations.Nullable;

/// A `SparkContext`, set up to run Skep's tasks.
public final class SparkCluster implements Cluster {
    private static final String PLUGINS = "spark.plugins";

    private final AtomicInteger jobs = new AtomicInteger();
    private final RunningTasks running = new RunningTasks();
    private volatile @Nullable SparkContext context;

    @Override
    public List<String> jvmOptions() {
        return List.of(JavaModuleOptions.defaultModuleOptionArray());
    }

    @Override
    public void start(Map<String, String> settings, Path log, Engine local) {
        context = inSpark(() -> {
            DriverLog.writeTo(log);
            Engines.useLocally(local);
            var conf = new SparkConf();
            settings.forEach(conf::set);
            conf.set(PLUGINS, SkepPlugin.class.getName() + "," + conf.get(PLUGINS, ""));
            var started = new SparkContext(conf);
            started.addSparkListener(running);
            return started;
        });
    }

    @Override
    public boolean isRunning() {
        SparkContext started = context;
        return started != null && !started.isStopped();
    }

    @Override
    public boolean isLocal() {
        return context().isLocal();
    }

    @Override
    public int cores() {
        return context().defaultParallelism();
    }

    @Override
    public boolean hasExecutors() {
        return isLocal() || !inSpark(context()::getExecutorIds).isEmpty();
    }

    @Override
    public void ship(Path archive) {
        inSpark(() -> {
            context().addArchive(archive.toUri().toString());
            return true;
        });
    }

    @Override
    public Job submit(Job.Spec spec, Job.Listener listener) {
        return inSpark(() -> SparkJob.submit(jobs.incrementAndGet(), spec, listener, context(), running));
    }

    @Override
    public void stop() {
        inSpark(() -> {
            context().stop();
            return true;
        });
    }

    private SparkContext context() {
        return Objects.requireNonNull(context);
    }

    /// Spark finds its classes through the context loader, which the threads that it starts inherit.
    static <T> T inSpark(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(SparkCluster.class.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
