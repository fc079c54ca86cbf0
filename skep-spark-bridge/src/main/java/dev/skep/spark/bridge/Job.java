package dev.skep.spark.bridge;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Some tasks of one stage, and what they have shuffled. Until it is closed, Spark runs a task again whenever a later
/// job finds that its blocks were lost.
public interface Job extends AutoCloseable {
    /// @param engine the names of the shipped archives whose jars are the engine's class path
    /// @param stage what all the tasks are given
    /// @param tasks what each is given besides
    /// @param inputs the [ids][#id] of the open jobs whose blocks the tasks read
    /// @param partitions how many the tasks' blocks are shuffled into; none if they only report
    record Spec(
            String description,
            List<String> engine,
            byte[] stage,
            List<byte[]> tasks,
            List<Integer> inputs,
            int partitions) {}

    /// Called on Spark's threads, so it must be quick.
    interface Listener {
        /// An attempt at a task has succeeded. A task that runs again reports again.
        void report(int task, byte[] report);

        /// Answers [TaskHost#ask].
        byte[] answer(byte[] question);
    }

    int id();

    /// Completes once every task has reported, or else with why Spark gave up.
    CompletableFuture<?> completion();

    /// Kills the attempts that are still running.
    void cancel();

    /// Waits until Spark has seen every attempt end, but no longer than `patience`.
    void awaitIdle(Duration patience);

    /// Deletes its blocks.
    @Override
    void close();
}
