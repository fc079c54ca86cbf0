package dev.skep.operator.sort;

import dev.skep.plan.SortKey;
import dev.skep.vector.Batch;
import dev.skep.vector.Vector;
import java.util.List;

/// Compares whole rows by sort keys.
public record RowOrder(List<SortKey> keys) {
    public int compare(Batch a, int aRow, Batch b, int bRow) {
        for (int i = 0; i < keys.size(); i++) {
            SortKey key = keys.get(i);
            Vector ours = a.column(key.column());
            Vector theirs = b.column(key.column());
            boolean oursIsNull = ours.isNull(aRow);
            boolean theirsIsNull = theirs.isNull(bRow);
            if (oursIsNull != theirsIsNull) {
                return oursIsNull == key.nullsFirst() ? -1 : 1;
            }
            int order = oursIsNull ? 0 : ours.compare(aRow, theirs, bRow);
            if (order != 0) {
                return (order < 0) == key.ascending() ? -1 : 1;
            }
        }
        return 0;
    }
}
