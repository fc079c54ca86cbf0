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
import dev.skep.plan.Distribution;
import dev.skep.plan.Stage;
import dev.skep.vector.hash.KeyHash;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One thread's work on some slices of a stage, here or on a cluster. Given the same slices, it gives the same rows.
public final class Task {
    /// Runs one pipeline, as often as it likes, provided that only one attempt reaches `output`.
    @FunctionalInterface
    interface Runner {
        void run(Task task, Supplier<@Nullable Slice> slices, Output output);
    }

    private final Stage stage;
    private final int number;
    private final FunctionContext functions;
    private final StageInputs inputs;
    private final Environment environment;
    private final BatchStore store;
    private final Spares spares = new Spares();

    /// @param number the stage's position in its plan
    public Task(
            Stage stage,
            int number,
            FunctionContext functions,
            StageInputs inputs,
            Environment environment,
            BatchStore store) {
        this.stage = stage;
        this.number = number;
        this.functions = functions;
        this.inputs = inputs;
        this.environment = environment;
        this.store = store;
    }

    Stage stage() {
        return stage;
    }

    /// Runs a scattered stage's slices through one pipeline, and any other's through one each.
    ///
    /// @param slices gives the next slice, or null when there are no more
    /// @param spent told of each slice whose own parts will not be read again
    public void runAll(Supplier<@Nullable Slice> slices, Output output, Consumer<Slice> spent) {
        runAll(slices, output, Task::run, spent);
    }

    void runAll(Supplier<@Nullable Slice> slices, Output output, Runner runner, Consumer<Slice> spent) {
        if (stage.distribution() instanceof Distribution.Scattered) {
            runner.run(this, slices, output);
            return;
        }
        for (Slice slice = slices.get(); slice != null; slice = slices.get()) {
            runner.run(this, new ArrayDeque<>(List.of(slice))::poll, output);
            spent.accept(slice);
        }
    }

    void run(Supplier<@Nullable Slice> slices, Output output) {
        Slice slice = slices.get();
        long seed = KeyHash.mix(KeyHash.mix(functions.seed() + number) + (slice == null ? -1 : slice.number()));
        var context = new TaskContext(
                environment, new Binder(environment.functions(), functions.withSeed(seed)), store, spares);
        try (var pipeline = new Pipeline(stage.root(), output, context, inputs)) {
            for (; slice != null; slice = slices.get()) {
                output.startSlice(slice.number());
                pipeline.run(slice);
                output.endSlice();
                environment.progress().finishSlices(1);
            }
            // A task that was told to stop has not seen all its rows, and must not finish as if it had.
            context.checkCancelled();
            pipeline.finish();
        }
    }
}
