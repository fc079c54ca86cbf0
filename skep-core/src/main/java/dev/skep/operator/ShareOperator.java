package dev.skep.operator;

import dev.skep.memory.Reservation;
import dev.skep.plan.Node;
import dev.skep.vector.Batch;
import dev.skep.vector.Growth;
import dev.skep.vector.LongVector;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.Groups;
import java.util.Arrays;

/// Counts each key's rows, to tell which share of them a row is in.
final class ShareOperator extends StreamingOperator {
    private final Groups keys;
    private final int shareBits;
    private final TaskContext context;
    private final Reservation memory;
    private final LongVector shares = new LongVector();
    private long[] counts = {};

    ShareOperator(Node.Share node, TaskContext context, Operator next) {
        super(next);
        this.context = context;
        keys = new Groups(
                node.keys(), node.keys().stream().map(node.types()::get).toList());
        shareBits = Long.numberOfTrailingZeros(Long.highestOneBit(node.rows()));
        memory = context.reserve("counting each partition's rows");
    }

    @Override
    public boolean push(Batch batch) {
        int[] ids = keys.assign(batch);
        if (keys.count() > counts.length) {
            counts = Arrays.copyOf(counts, Growth.next(counts.length, keys.count()));
        }
        shares.reset(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            shares.values()[row] = counts[ids[row]]++ >>> shareBits;
        }
        // With so many keys, none is worth dividing.
        if (!context.store().tryResize(memory, keys.retainedBytes() + (long) Long.BYTES * counts.length)) {
            keys.clear();
            counts = new long[0];
        }
        return next.push(batch.with(new Vector[] {shares}));
    }

    @Override
    public void close() {
        memory.close();
    }
}
