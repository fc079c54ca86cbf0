package dev.skep.operator.aggregate;

import dev.skep.memory.Reservation;
import dev.skep.operator.Operator;
import dev.skep.operator.TaskContext;
import dev.skep.plan.Aggregate;
import dev.skep.vector.Batch;
import dev.skep.vector.RowBuffer;
import dev.skep.vector.Scratch;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyMatch;

/// Aggregates rows whose groups come one after another, with no hash table: a group is complete when the next begins.
final class OrderedAggregation implements Operator {
    private final Aggregate node;
    private final TaskContext context;
    private final Operator next;
    private final Reservation memory;
    private final Accumulators accumulators;
    /// The groups not yet passed on, of which the last may be incomplete.
    private final RowBuffer keys;
    private int[] groups = {};
    private int[] firstRows = {};

    OrderedAggregation(Aggregate node, TaskContext context, Operator next) {
        this.node = node;
        this.context = context;
        this.next = next;
        memory = context.reserve("GROUP BY");
        accumulators = new Accumulators(node, false, context.binder());
        keys = new RowBuffer(node.types().subList(0, node.keys().size()));
    }

    @Override
    public boolean push(Batch batch) {
        int size = batch.size();
        Vector[] rowKeys = batch.columns(node.keys());
        boolean[] starts = KeyMatch.changes(rowKeys, size);
        starts[0] = keys.size() == 0 || !KeyMatch.equal(rowKeys, 0, keys.view().columns(), keys.size() - 1);
        groups = Scratch.atLeast(groups, size);
        firstRows = Scratch.atLeast(firstRows, size + 1);
        int begun = 0;
        for (int row = 0, before = keys.size() - 1; row < size; row++) {
            firstRows[begun] = row;
            begun += starts[row] ? 1 : 0;
            groups[row] = before + begun;
        }
        keys.append(new Batch(rowKeys, size), firstRows, 0, begun);
        accumulators.ensureGroups(keys.size());
        accumulators.add(batch, groups);
        context.store().resize(memory, keys.retainedBytes() + accumulators.retainedBytes());
        return keys.size() < Batch.TARGET_ROWS || passOnAllButLast();
    }

    private boolean passOnAllButLast() {
        int complete = keys.size() - 1;
        boolean wanted = passOn(complete);
        Batch lastKey = keys.view().range(complete, 1).copy();
        keys.clear();
        keys.append(lastKey);
        accumulators.keepOnly(complete);
        return wanted;
    }

    private boolean passOn(int count) {
        return next.push(keys.view().range(0, count).with(accumulators.read(false, 0, count)));
    }

    @Override
    public void finish() {
        if (keys.size() > 0) {
            passOn(keys.size());
        }
        close();
        next.finish();
    }

    @Override
    public void close() {
        memory.close();
    }
}
