package dev.skep.spark.executor;

import dev.skep.memory.MemoryBudget;
import dev.skep.operator.Environment;
import dev.skep.operator.Profile;
import dev.skep.operator.Progress;
import dev.skep.operator.Slice;
import dev.skep.operator.spill.BatchStore;
import dev.skep.scheduler.SharedByTasks;
import dev.skep.scheduler.Task;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.spark.bridge.TaskHost;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.StageWork;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/// What the tasks of one job share in one process: a budget, a store, and their join tables and filters. Thread-safe.
public final class OpenStage implements AutoCloseable {
    @FunctionalInterface
    public interface Shuffle {
        /// As [TaskHost#read].
        void read(TaskHost.Window window, Consumer<byte[]> blocks);
    }

    private final StageWork work;
    private final MemoryBudget memory;
    private final BatchStore store;
    private final SharedByTasks shared = new SharedByTasks();
    private long reportedSpilledBytes;

    public OpenStage(StageWork work, MemoryBudget process) {
        this.work = work;
        Settings settings = work.context().settings();
        memory = process.child(settings.get(SkepSettings.MEMORY_LIMIT));
        store = new BatchStore(memory, Path.of(settings.get(SkepSettings.SPILL_DIRECTORY)), Long.MAX_VALUE);
    }

    StageWork work() {
        return work;
    }

    /// Runs a task on this thread, to its end.
    ///
    /// @param done runs when the output is closed
    public TaskOutput run(Assignment assignment, Environment own, Shuffle shuffle, Runnable done) {
        var profile = new Profile();
        var environment = new Environment(
                own.storage(),
                own.functions(),
                memory,
                own.cache(),
                own.cancelled(),
                work.profiled() ? profile : null,
                new Progress());
        try (var inputs = new TaskInputs(work, assignment, shuffle, shared, store);
                var sink = new Sink(work, store)) {
            Iterator<Slice> slices = assignment.slices().iterator();
            long wanted = work.stage().rowsWanted();
            new Task(work.stage(), work.number(), work.context(), inputs, environment, store)
                    .runAll(
                            () -> slices.hasNext() && sink.rows() < wanted ? slices.next() : null,
                            sink,
                            inputs::release);
            List<Profile.Totals> counters = work.profiled()
                    ? work.stage().nodes().stream()
                            .map(node -> profile.of(node).totals())
                            .toList()
                    : List.of();
            return new TaskOutput(work, assignment.task(), sink.channels(), counters, newlySpilledBytes(), done);
        }
    }

    private synchronized long newlySpilledBytes() {
        long before = reportedSpilledBytes;
        reportedSpilledBytes = store.spilledBytes();
        return reportedSpilledBytes - before;
    }

    @Override
    public void close() {
        try (store) {
            shared.close();
        }
    }
}
