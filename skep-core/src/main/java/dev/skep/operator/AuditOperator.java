package dev.skep.operator;

import dev.skep.plan.Node;
import dev.skep.plan.SortKey;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a [Node.Audit] where the files are read, so that only its findings travel.
final class AuditOperator extends StreamingOperator {
    private final Node.Audit node;
    private final BitSet misplaced = new BitSet();
    private final BitSet disordered = new BitSet();
    /// The last row of the batch before.
    private @Nullable Batch previous;

    AuditOperator(Node.Audit node, Operator next) {
        super(next);
        this.node = node;
    }

    @Override
    public boolean push(Batch batch) {
        var claimed = (LongVector) batch.column(Node.Audit.CLAIMED_BUCKET);
        var actual = (LongVector) batch.column(Node.Audit.TRUE_BUCKET);
        for (int row = 0; row < batch.size(); row++) {
            if (claimed.get(row) != actual.get(row)) {
                report(misplaced, fileOf(batch, row), true);
            }
            Batch before = row == 0 ? previous : batch;
            if (before != null && precedes(batch, row, before, Math.max(0, row - 1))) {
                report(disordered, fileOf(batch, row), false);
            }
        }
        previous = batch.copy(new int[] {batch.size() - 1}, 0, 1);
        return true;
    }

    private void report(BitSet reported, int file, boolean isMisplaced) {
        if (!reported.get(file)) {
            reported.set(file);
            next.push(Batch.of(node.types(), List.of(List.of(file, isMisplaced))));
        }
    }

    private boolean precedes(Batch batch, int row, Batch other, int otherRow) {
        for (int i = 0; i < node.sortedBy().size() && fileOf(batch, row) == fileOf(other, otherRow); i++) {
            SortKey key = node.sortedBy().get(i);
            int sign = batch.column(key.column()).compareNullsFirst(row, other.column(key.column()), otherRow);
            if (sign != 0) {
                return (sign < 0) == key.ascending();
            }
        }
        return false;
    }

    private static int fileOf(Batch batch, int row) {
        return (int) ((LongVector) batch.column(Node.Audit.FILE)).get(row);
    }
}
