package dev.skep.scheduler;

import dev.skep.function.FunctionContext;
import dev.skep.memory.Spares;
import dev.skep.operator.Environment;
import dev.skep.operator.Pipeline;
import dev.skep.operator.Slice;
import dev.skep.operator.StageInputs;
import dev.skep.operator.TaskContext;
import dev.skep.operator.expression.Binder;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Plan;
import dev.skep.vector.hash.KeyHash;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One pipeline's run over some slices of a stage. Given the same slices, it gives the same rows.
record Task(Plan plan, int stage, StageInputs inputs, Environment environment, BatchStore store, Spares spares) {
    /// Runs a task, as often as it likes, provided that only one attempt reaches `output`.
    @FunctionalInterface
    interface Runner {
        void run(Task task, Supplier<@Nullable Slice> slices, Output output);
    }

    /// @param slices gives the next slice, or null when there are no more
    void run(Supplier<@Nullable Slice> slices, Output output) {
        Slice slice = slices.get();
        FunctionContext functions = plan.context();
        long seed = KeyHash.mix(KeyHash.mix(functions.seed() + stage) + (slice == null ? -1 : slice.number()));
        var context = new TaskContext(
                environment, new Binder(environment.functions(), functions.withSeed(seed)), store, spares);
        try (var pipeline = new Pipeline(plan.stages().get(stage).root(), output, context, inputs)) {
            for (; slice != null; slice = slices.get()) {
                output.startSlice(slice.number());
                pipeline.run(slice);
                output.endSlice();
                environment.progress().finishSlices(1);
            }
            pipeline.finish();
        }
    }
}
