package dev.skep.scheduler;

import dev.skep.operator.Progress;
import dev.skep.operator.Slice;
import dev.skep.operator.spill.BatchStore;
import dev.skep.operator.spill.Router;
import dev.skep.plan.Edge;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs a plan's stages in this process, one after another, each on all the threads that it can use.
final class Execution {
    private final Plan plan;
    private final PlanRun run;
    private final Task.Runner runner;
    private final Workers workers;
    /// The parts of each stage that has run.
    private final List<List<List<BatchStore.Stored>>> outputs = new ArrayList<>();
    /// For each stage, the last one that needs its rows.
    private final int[] lastReader;

    Execution(Plan plan, PlanRun run, Task.Runner runner) {
        this.plan = plan;
        this.run = run;
        this.runner = runner;
        workers = run.workers();
        lastReader = new int[plan.stages().size()];
    }

    void runStages() {
        List<Stage> stages = plan.stages();
        for (int id = 0; id < stages.size(); id++) {
            for (int source : stages.get(id).neededStages()) {
                lastReader[source] = id;
            }
        }
        for (int id = 0; id < stages.size() - 1 && workers.failure() == null; id++) {
            Stage stage = stages.get(id);
            var exchange = Exchange.of(stage.output(), stage.root().types(), Router.HASH_PARTS, run.store());
            runStage(id, exchange::writer, () -> exchange.rows() >= stage.rowsWanted());
            outputs.add(
                    stage.output() instanceof Edge.Range(List<SortKey> order)
                            ? new RangeDivider(stage.root().types(), order, run.store(), workers)
                                    .divide(exchange.parts())
                            : exchange.parts());
        }
        if (workers.failure() == null) {
            runStage(stages.size() - 1, run::resultWriter, run::isResultClosed);
        }
    }

    private void runStage(int id, Supplier<Output> writers, BooleanSupplier hasEnough) {
        Stage stage = plan.stages().get(id);
        try (var shared = new SharedByTasks()) {
            var inputs = new LocalInputs(plan, outputs, shared);
            List<Slice> slices = Slicer.slices(plan, stage, inputs::rowsByPart);
            run.environment()
                    .progress()
                    .set(new Progress.State(id, plan.stages().size(), 0, slices.size()));
            var taken = new AtomicInteger();
            Supplier<@Nullable Slice> nextSlice = () -> {
                int next =
                        hasEnough.getAsBoolean() || workers.failure() != null ? slices.size() : taken.getAndIncrement();
                return next < slices.size() ? slices.get(next) : null;
            };
            workers.run(slices.size(), () -> {
                try (Output output = writers.get()) {
                    new Task(stage, id, plan.context(), inputs, run.environment(), run.store())
                            .runAll(nextSlice, output, runner, slice -> releaseInputs(id, slice, inputs));
                }
            });
            for (int source : stage.neededStages()) {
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
