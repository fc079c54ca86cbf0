package dev.skep.function.aggregate;

import dev.skep.function.BoundAggregate;
import dev.skep.type.Type;
import dev.skep.vector.ArrayVector;
import dev.skep.vector.Batch;
import dev.skep.vector.Growth;
import dev.skep.vector.LongVector;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps every value of the first argument, in order of arrival, for results that need them all. The values of all
/// groups share one vector, and each group is a chain through it.
final class Collected extends GroupedAccumulator {
    /// Which values are kept.
    enum Keep {
        ALL,
        NOT_NULL,
        DISTINCT
    }

    @FunctionalInterface
    interface Finisher {
        /// Appends the result for a group whose values are the first `count` of `rows`, which may be reordered.
        void finish(Vector values, int[] rows, int count, Vector target);
    }

    private final Keep keep;
    private final Finisher finisher;
    private final Vector values;
    /// Each pair of a group and a value once. It holds the `values`.
    private final @Nullable KeyTable distinct;
    /// For each value, the one before it in its group.
    private int[] previous = {};

    private int[] lasts = {};
    private int[] counts = {};
    private int[] chain = {};

    /// The rows that are about to be added, and their groups.
    private int[] rows = {};

    private final LongVector rowGroups = new LongVector();
    private final Vector picked;

    private Collected(Type.ArrayOf stateType, Type returnType, Keep keep, Finisher finisher) {
        super(stateType, returnType);
        this.keep = keep;
        this.finisher = finisher;
        picked = Vector.create(stateType.element());
        distinct = keep == Keep.DISTINCT ? new KeyTable(new Vector[] {rowGroups, picked}) : null;
        values = distinct == null ? picked.emptyLike() : distinct.keys()[1];
    }

    static BoundAggregate bind(List<Type> parameters, Keep keep, Type returnType, Finisher finisher) {
        var stateType = new Type.ArrayOf(parameters.getFirst());
        return new BoundAggregate(
                parameters, stateType, returnType, () -> new Collected(stateType, returnType, keep, finisher));
    }

    /// The finisher that gives the values as an array.
    static void asArray(Vector values, int[] rows, int count, Vector target) {
        ((ArrayVector) target).elements().append(values, rows, 0, count);
        ((ArrayVector) target).appendLast(count);
    }

    @Override
    void grow(int groupCapacity) {
        lasts = Arrays.copyOf(lasts, groupCapacity);
        counts = Arrays.copyOf(counts, groupCapacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        Vector source = arguments[0];
        for (int i = 0; i < size; i++) {
            if (keep == Keep.ALL || !source.isNull(i)) {
                note(groups[i], source, i);
            }
        }
        addNoted(source);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        var arrays = (ArrayVector) states;
        for (int row = 0; row < size; row++) {
            for (int i = 0; i < arrays.length(row); i++) {
                note(groups[row], arrays.elements(), arrays.start(row) + i);
            }
        }
        addNoted(arrays.elements());
    }

    private void note(int group, Vector source, int row) {
        int noted = rowGroups.size();
        if (noted == rows.length) {
            rows = Arrays.copyOf(rows, Growth.next(noted, noted + 1L));
        }
        rows[noted] = row;
        rowGroups.append(group);
        if (noted + 1 == Batch.TARGET_ROWS) {
            addNoted(source);
        }
    }

    private void addNoted(Vector source) {
        int first = values.size();
        int count = rowGroups.size();
        if (distinct == null) {
            values.append(source, rows, 0, count);
            link(rowGroups.values(), 0, first);
        } else {
            picked.select(source, rows, count);
            distinct.add(new Vector[] {rowGroups, picked}, count, rows);
            link(((LongVector) distinct.keys()[0]).values(), first, first);
        }
        rowGroups.clear();
    }

    /// Chains the values from `first` on to their `groups`, which start at `from`.
    private void link(long[] groups, int from, int first) {
        if (values.size() > previous.length) {
            previous = Arrays.copyOf(previous, Growth.next(previous.length, values.size()));
        }
        for (int position = first, i = from; position < values.size(); position++, i++) {
            int group = (int) groups[i];
            previous[position] = lasts[group];
            lasts[group] = position;
            counts[group]++;
        }
    }

    private int[] rowsOf(int group) {
        if (chain.length < counts[group]) {
            chain = new int[Growth.next(chain.length, counts[group])];
        }
        for (int i = counts[group] - 1, row = lasts[group]; i >= 0; i--, row = previous[row]) {
            chain[i] = row;
        }
        return chain;
    }

    @Override
    void appendState(int group, Vector target) {
        asArray(values, rowsOf(group), counts[group], target);
    }

    @Override
    void appendResult(int group, Vector target) {
        finisher.finish(values, rowsOf(group), counts[group], target);
    }

    @Override
    public long retainedBytes() {
        return (distinct == null ? values.retainedBytes() : distinct.retainedBytes())
                + Integer.BYTES * (previous.length + 2L * lasts.length + chain.length);
    }
}
