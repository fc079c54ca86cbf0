package dev.skep.scheduler;

import dev.skep.operator.Environment;
import dev.skep.operator.Slice;
import dev.skep.plan.Aggregate;
import dev.skep.plan.Node;
import dev.skep.plan.Plan;
import dev.skep.plan.Write;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchStream;
import dev.skep.vector.hash.KeyHash;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.Supplier;

/// Treats plans as a cluster would: the plan is serialized, every row crosses every edge as bytes, and every task runs
/// twice and must give the same rows both times.
public final class RepeatingScheduler implements Scheduler {
    private final LocalScheduler threads = new LocalScheduler();

    @Override
    public String name() {
        return "repeating";
    }

    @Override
    public BatchStream run(Plan plan, Environment environment) {
        return threads.run(serializedCopy(plan), environment, RepeatingScheduler::runTwice, 0);
    }

    private static void runTwice(Task task, Supplier<Slice> slices, Output output) {
        var taken = new ArrayDeque<Slice>();
        var first = new Digest(null);
        task.run(
                () -> {
                    Slice slice = slices.get();
                    if (slice != null) {
                        taken.add(slice);
                    }
                    return slice;
                },
                first);
        var second = new Digest(output);
        task.run(taken::poll, second);
        Node root = task.stage().root();
        // Each attempt names its files differently, and how states are split up depends on the memory free at the time.
        boolean mayDiffer =
                root instanceof Write || (root instanceof Aggregate step && step.step() == Aggregate.Step.PARTIAL);
        if (!mayDiffer && !second.cutShort && (first.rows != second.rows || first.sum != second.sum)) {
            throw new AssertionError("A task of " + root + " gave different rows the second time");
        }
    }

    private static Plan serializedCopy(Plan plan) {
        var bytes = new ByteArrayOutputStream();
        try {
            try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(plan);
            }
            return (Plan) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError("The plan cannot be serialized", e);
        }
    }

    /// Sums the hashes of the rows on their way to `target`, if there is one.
    private static final class Digest implements Output {
        private final Output target;
        private final KeyHash hash = new KeyHash();
        private long rows;
        private long sum;
        private boolean cutShort;

        Digest(Output target) {
            this.target = target;
        }

        @Override
        public boolean push(Batch batch) {
            for (int i = 0; i < batch.columnCount(); i++) {
                if (batch.size() == 0 || batch.column(i).size() != batch.size()) {
                    throw new AssertionError("Column " + i + " does not have its batch's size");
                }
            }
            rows += batch.size();
            sum += Arrays.stream(hash.of(batch.columns(), batch.size()), 0, batch.size())
                    .sum();
            cutShort |= target != null && !target.push(batch);
            return !cutShort;
        }

        @Override
        public void startSlice(int number) {
            if (target != null) {
                target.startSlice(number);
            }
        }

        @Override
        public void endSlice() {
            if (target != null) {
                target.endSlice();
            }
        }

        @Override
        public void finish() {
            if (target != null) {
                target.finish();
            }
        }
    }
}
