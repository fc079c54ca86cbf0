package dev.skep.operator.join;

import dev.skep.vector.LongVector;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyIndex;
import dev.skep.vector.hash.KeyMatch;
import java.util.Arrays;

/// An index of keys that come in ascending order, NULL first, searched by keys that come in that order too.
final class SortedIndex implements KeyIndex {
    private final Vector[] keys;
    /// The first row of each key.
    private final int[] firstRows;
    private final int size;

    /// Indexes `rows` rows of `keys`, and writes each one's id.
    SortedIndex(Vector[] keys, int rows, int[] ids) {
        this.keys = keys;
        firstRows = new int[rows];
        boolean[] changes = rows == 0 ? new boolean[0] : KeyMatch.changes(keys, rows);
        int id = -1;
        for (int row = 0; row < rows; row++) {
            id += changes[row] ? 1 : 0;
            ids[row] = id;
        }
        for (int row = rows - 1; row >= 0; row--) {
            firstRows[ids[row]] = row;
        }
        size = id + 1;
    }

    static int compare(Vector[] a, int aRow, Vector[] b, int bRow) {
        int order = 0;
        for (int i = 0; order == 0 && i < a.length; i++) {
            order = a[i].compareNullsFirst(aRow, b[i], bRow);
        }
        return order;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Finder finder() {
        return new Finder() {
            private int id;

            @Override
            public void find(Vector[] wanted, int count, int[] ids) {
                if (keys.length == 1
                        && keys[0] instanceof LongVector ours
                        && ours.nulls() == null
                        && wanted[0].nulls() == null) {
                    id = findLongs(ours.values(), ((LongVector) wanted[0]).values(), count, ids, id);
                    return;
                }
                for (int i = 0; i < count; i++) {
                    while (id < size && compare(keys, firstRows[id], wanted, i) < 0) {
                        id++;
                    }
                    ids[i] = id < size && compare(keys, firstRows[id], wanted, i) == 0 ? id : -1;
                }
            }
        };
    }

    /// Each turn advances one side or the other without a branch, as which it will be is hard to predict.
    private int findLongs(long[] ours, long[] wanted, int count, int[] ids, int firstId) {
        int id = firstId;
        int i = 0;
        while (i < count && id < size) {
            long key = ours[firstRows[id]];
            ids[i] = key == wanted[i] ? id : -1;
            int behind = key < wanted[i] ? 1 : 0;
            id += behind;
            i += 1 - behind;
        }
        Arrays.fill(ids, i, count, -1);
        return id;
    }
}
