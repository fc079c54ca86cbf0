package dev.skep.operator.aggregate;

import dev.skep.memory.Reservation;
import dev.skep.operator.Operator;
import dev.skep.operator.TaskContext;
import dev.skep.plan.Aggregate;
import dev.skep.vector.Batch;
import dev.skep.vector.Selector;
import dev.skep.vector.hash.Groups;
import java.util.List;
import java.util.function.Predicate;

/// Groups and their accumulators. Subclasses decide what happens when those grow large.
public abstract sealed class AggregateOperator implements Operator permits PartialAggregation, CompleteAggregation {
    private static final long MAX_SPARE_BYTES = 32 << 20;
    private static final int SPARES_IN_BUDGET = 64;

    final Aggregate node;
    final TaskContext context;
    final Operator next;
    final Reservation memory;
    final Accumulators accumulators;
    private final List<Integer> keys;
    Groups groups;

    AggregateOperator(Aggregate node, boolean takesStates, TaskContext context, Operator next) {
        this.node = node;
        this.context = context;
        this.next = next;
        keys = takesStates ? stateKeys(node) : node.keys();
        memory = context.reserve("GROUP BY");
        accumulators = new Accumulators(node, takesStates, context.binder());
        groups = context.spares().take(node, Groups.class, this::newGroups);
    }

    public static Operator create(Aggregate node, TaskContext context, Operator next) {
        return switch (node.step()) {
            case WHOLE ->
                node.ordered()
                        ? new OrderedAggregation(node, context, next)
                        : new CompleteAggregation(node, false, 0, context, next);
            case PARTIAL, COMBINE -> new PartialAggregation(node, context, next);
            case FINAL -> new CompleteAggregation(node, true, 0, context, next);
        };
    }

    /// Where the keys are in a batch of states.
    static List<Integer> stateKeys(Aggregate node) {
        var positions = new Integer[node.keys().size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = i;
        }
        return List.of(positions);
    }

    final void add(Batch batch) {
        int[] ids = groups.assign(batch);
        accumulators.ensureGroups(groups.count());
        accumulators.add(batch, ids);
    }

    /// Half as much again as is held, since arrays are copied as they grow.
    final long bytesNeeded() {
        return (groups.retainedBytes() + accumulators.retainedBytes()) * 3 / 2;
    }

    /// Gives every group to `output` while that answers true, and answers whether it always did.
    final boolean emit(boolean states, Predicate<Batch> output) {
        Batch allKeys = groups.keys();
        accumulators.ensureGroups(allKeys.size());
        Selector[] selectors = Selector.create(keys.size());
        var rows = new int[Math.min(allKeys.size(), Batch.TARGET_ROWS)];
        for (int from = 0; from < allKeys.size(); from += rows.length) {
            context.checkCancelled();
            int count = Math.min(rows.length, allKeys.size() - from);
            for (int i = 0; i < count; i++) {
                rows[i] = from + i;
            }
            if (!output.test(allKeys.select(selectors, rows, count).with(accumulators.read(states, from, count)))) {
                return false;
            }
        }
        return true;
    }

    /// Forgets every group and gives the memory back.
    final void startAgain() {
        groups = newGroups();
        accumulators.clear();
        memory.close();
    }

    /// The same at the end of a slice. The next is likely to need a table of the same size, so a modest one is
    /// kept.
    final void handOn() {
        if (groups.retainedBytes()
                <= Math.min(MAX_SPARE_BYTES, context.environment().memory().limit() / SPARES_IN_BUDGET)) {
            groups.clear();
            context.spares().leave(node, groups);
        }
        startAgain();
    }

    private Groups newGroups() {
        return new Groups(keys, node.types().subList(0, keys.size()));
    }

    @Override
    public void close() {
        memory.close();
    }
}
