package dev.skep.scheduler;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.memory.HeapTrimmer;
import dev.skep.memory.MemoryBudget;
import dev.skep.memory.Spares;
import dev.skep.operator.Environment;
import dev.skep.operator.Slice;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Distribution;
import dev.skep.plan.Edge;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Stage;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.vector.BatchStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One run of one plan: its stages one after another, each on all the threads that it can use.
final class Execution {
    private final Plan plan;
    private final Task.Runner runner;
    private final BatchStore store;
    private final ResultStream result;
    private final Workers workers;
    private final Environment environment;
    private final Duration timeout;
    private final long startedNanos = System.nanoTime();
    /// The parts of each stage that has run.
    private final List<List<List<BatchStore.Stored>>> outputs = new ArrayList<>();
    /// For each stage, the last one that needs its rows.
    private final int[] lastReader;

    Execution(
            Plan plan,
            Environment shared,
            Executor threads,
            HeapTrimmer heap,
            Task.Runner runner,
            long maxResidentBytes) {
        this.plan = plan;
        this.runner = runner;
        Settings settings = plan.context().settings();
        MemoryBudget memory = shared.memory().child(settings.get(SkepSettings.MEMORY_LIMIT));
        store = new BatchStore(memory, Path.of(settings.get(SkepSettings.SPILL_DIRECTORY)), maxResidentBytes);
        Stage last = plan.stages().getLast();
        result = new ResultStream(last.root().types(), rowsWanted(last), store, shared.cancelled());
        workers = new Workers(threads, settings.get(SkepSettings.THREADS), result::stopWriters);
        environment = shared.within(memory, () -> {
            heap.trimFor(memory);
            return mustStop() || shared.cancelled().getAsBoolean();
        });
        timeout = settings.get(SkepSettings.QUERY_TIMEOUT);
        lastReader = new int[plan.stages().size()];
    }

    private boolean mustStop() {
        if (timeout.isPositive()
                && Duration.ofNanos(System.nanoTime() - startedNanos).compareTo(timeout) > 0) {
            throw new SkepException(
                    ErrorCode.CANCELLED,
                    "Query timed out after " + timeout.toMillis() / 1000.0 + " seconds.",
                    "Raise " + SkepSettings.QUERY_TIMEOUT.key() + ", or set it to 0 for no limit.");
        }
        return workers.failure() != null || result.isClosed();
    }

    BatchStream result() {
        return result;
    }

    void run() {
        workers.guard(this::runStages);
        if (environment.profile() != null) {
            environment.profile().spilledBytes().add(store.spilledBytes());
        }
        result.end(workers.failure());
    }

    private void runStages() {
        List<Stage> stages = plan.stages();
        for (int id = 0; id < stages.size(); id++) {
            for (int source : neededStages(stages.get(id))) {
                lastReader[source] = id;
            }
        }
        for (int id = 0; id < stages.size() - 1 && workers.failure() == null; id++) {
            Stage stage = stages.get(id);
            var exchange = Exchange.of(stage.output(), stage.root().types(), store);
            runStage(id, exchange::writer, () -> exchange.rows() >= rowsWanted(stage));
            outputs.add(
                    stage.output() instanceof Edge.Range(List<SortKey> order)
                            ? new RangeDivider(stage.root().types(), order, store, workers).divide(exchange.parts())
                            : exchange.parts());
        }
        if (workers.failure() == null) {
            runStage(stages.size() - 1, result::writer, result::isClosed);
        }
    }

    private static Set<Integer> neededStages(Stage stage) {
        var needed = new HashSet<>(stage.inputStages());
        needed.addAll(stage.filterStages());
        return needed;
    }

    private static long rowsWanted(Stage stage) {
        return stage.output() instanceof Edge.Gather(long limit) ? limit : Long.MAX_VALUE;
    }

    private void runStage(int id, Supplier<Output> writers, BooleanSupplier hasEnough) {
        Stage stage = plan.stages().get(id);
        try (var inputs = new LocalInputs(plan, outputs)) {
            List<Slice> slices = Slicer.slices(stage, inputs);
            environment.progress().startStage(id, plan.stages().size(), slices.size());
            var taken = new AtomicInteger();
            Supplier<@Nullable Slice> nextSlice = () -> {
                int next = hasEnough.getAsBoolean() ? slices.size() : taken.getAndIncrement();
                return next < slices.size() ? slices.get(next) : null;
            };
            workers.run(slices.size(), () -> {
                var task = new Task(plan, id, inputs, environment, store, new Spares());
                try (Output output = writers.get()) {
                    if (stage.distribution() instanceof Distribution.Scattered) {
                        runner.run(task, nextSlice, output);
                        return;
                    }
                    for (Slice slice = nextSlice.get();
                            slice != null && workers.failure() == null;
                            slice = nextSlice.get()) {
                        runner.run(task, new ArrayDeque<>(List.of(slice))::poll, output);
                        releaseInputs(id, slice, inputs);
                    }
                }
            });
            for (int source : neededStages(stage)) {
                release(source, id, 0, Integer.MAX_VALUE);
            }
        }
    }

    /// A slice's own parts go as soon as it is done, so that a stage's output can take their place in memory.
    private void releaseInputs(int id, Slice slice, LocalInputs inputs) {
        Stage stage = plan.stages().get(id);
        Set<Integer> readWhole = stage.filterStages();
        for (int source : stage.inputStages()) {
            if (!inputs.isBroadcast(source) && !readWhole.contains(source)) {
                release(source, id, slice.from(), slice.to());
            }
        }
    }

    private void release(int source, int reader, int from, int to) {
        List<List<BatchStore.Stored>> parts = outputs.get(source);
        for (int part = from; lastReader[source] == reader && part < Math.min(to, parts.size()); part++) {
            parts.get(part).forEach(BatchStore.Stored::release);
        }
    }
}
