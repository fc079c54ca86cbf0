package dev.skep.spark.bridge;

import org.jspecify.annotations.Nullable;

/// Skep's engine on an executor. Thread-safe.
public interface Engine {
    String IMPLEMENTATION = "dev.skep.spark.executor.ExecutorEngine";

    /// Expressions and pipelines are walked by recursion, so [#run] is called on a thread with this much stack.
    long STACK_BYTES = 256 << 20;

    /// Runs a task to its end. The arguments are those of the [Job.Spec].
    Output run(byte[] stage, byte[] task, TaskHost host);

    record Block(int partition, byte[] bytes) {}

    /// What a task has made. For one thread.
    interface Output extends AutoCloseable {
        /// Null after the last.
        @Nullable
        Block next();

        /// What the driver is told, once all the blocks have been taken.
        byte[] report();

        @Override
        void close();
    }
}
