package dev.skep.spark.rdd;

import dev.skep.spark.bridge.BridgeClassLoader;
import dev.skep.spark.bridge.Engine;
import dev.skep.spark.bridge.TaskHost;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;

/// The engine of this executor, which stays loaded, and so compiled, from one task to the next.
final class Engines {
    private static final int ENGINE_JAVA = 25;

    /// By the archives that they were loaded from. The driver's own engine needs none.
    private static final Map<List<String>, Engine> LOADED = new ConcurrentHashMap<>();

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(null, work, "skep-task", Engine.STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private Engines() {}

    static void useLocally(Engine engine) {
        LOADED.put(List.of(), engine);
    }

    /// Runs a task on a thread with the stack that the engine needs, and waits for it even if interrupted: a killed
    /// task notices by itself.
    static Engine.Output run(List<String> archives, byte[] stage, byte[] task, TaskHost host, TaskContext context) {
        Engine engine = LOADED.computeIfAbsent(archives, names -> load(names, host));
        var outcome = CompletableFuture.supplyAsync(
                () -> {
                    Thread.currentThread()
                            .setContextClassLoader(engine.getClass().getClassLoader());
                    TaskContext$.MODULE$.setTaskContext(context);
                    try {
                        return engine.run(stage, task, host);
                    } finally {
                        TaskContext$.MODULE$.unset();
                    }
                },
                THREADS);
        try {
            return outcome.join();
        } catch (CompletionException e) {
            context.killTaskIfInterrupted();
            // As text, since Spark's side of the driver cannot load the engine's exceptions.
            var failure = new IllegalStateException(String.valueOf(e.getCause()));
            failure.setStackTrace(Objects.requireNonNullElse(e.getCause(), e).getStackTrace());
            throw failure;
        }
    }

    /// An archive has a numbered folder for each entry of the class path.
    private static Engine load(List<String> archives, TaskHost host) {
        if (Runtime.version().feature() < ENGINE_JAVA) {
            throw new IllegalStateException("Skep needs Java " + ENGINE_JAVA + ", but an executor runs on Java "
                    + Runtime.version().feature() + ": point spark.executorEnv.JAVA_HOME at a newer one");
        }
        var classPath = new ArrayList<Path>();
        for (String archive : archives) {
            for (File numbered : children(host.folder(archive).toFile())) {
                children(numbered).forEach(entry -> classPath.add(entry.toPath()));
            }
        }
        return new BridgeClassLoader("skep", classPath).create(Engine.IMPLEMENTATION, Engine.class);
    }

    private static List<File> children(File folder) {
        return Arrays.stream(Objects.requireNonNull(folder.listFiles(), folder::toString))
                .sorted()
                .toList();
    }
}
