package dev.skep.vector;

import dev.skep.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some rows, column by column. Every column has exactly `size` rows; a batch of no columns still has a size.
public final class Batch {
    /// How many rows a batch should have: few enough that a pipeline's vectors stay in the processor's cache.
    public static final int TARGET_ROWS = 2048;

    private final Vector[] columns;
    private final int size;

    public Batch(Vector[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    /// A batch of `rows`, each a list of [Java values][Values].
    public static Batch of(List<Type> types, List<? extends List<? extends @Nullable Object>> rows) {
        Vector[] columns = Vector.create(types);
        for (List<? extends @Nullable Object> row : rows) {
            for (int i = 0; i < columns.length; i++) {
                Values.append(columns[i], types.get(i), row.get(i));
            }
        }
        return new Batch(columns, rows.size());
    }

    public int size() {
        return size;
    }

    public int columnCount() {
        return columns.length;
    }

    /// A column, flat.
    public Vector column(int index) {
        return columns[index].flat();
    }

    /// A column as it came, which may be a [DictionaryVector].
    public Vector encoded(int index) {
        return columns[index];
    }

    /// A flat copy that shares nothing with this batch.
    public Batch copy() {
        var copies = new Vector[columns.length];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = columns[i].copy();
        }
        return new Batch(copies, size);
    }

    /// A flat copy of the rows that `rows[from]` to `rows[from + count - 1]` name.
    public Batch copy(int[] rows, int from, int count) {
        var copies = new Vector[columns.length];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = columns[i].emptyLike();
            copies[i].append(columns[i], rows, from, count);
        }
        return new Batch(copies, count);
    }

    /// The first `count` of `rows`, on the terms of [Selector#select].
    public Batch select(Selector[] selectors, int[] rows, int count) {
        return new Batch(Selector.select(selectors, columns, rows, count), count);
    }

    /// `count` rows from `from`, which may share this batch's memory.
    public Batch range(int from, int count) {
        if (count == size) {
            return this;
        }
        var rows = new int[count];
        Arrays.setAll(rows, i -> from + i);
        var parts = new Vector[columns.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = columns[i].emptyLike();
            parts[i].select(columns[i], rows, count);
        }
        return new Batch(parts, count);
    }

    /// These columns, followed by `more`.
    public Batch with(Vector[] more) {
        Vector[] all = Arrays.copyOf(columns, columns.length + more.length);
        System.arraycopy(more, 0, all, columns.length, more.length);
        return new Batch(all, size);
    }

    /// Some of the columns, flat.
    public Vector[] columns(List<Integer> indexes) {
        var picked = new Vector[indexes.size()];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = column(indexes.get(i));
        }
        return picked;
    }

    /// All the columns, flat.
    public Vector[] columns() {
        var flat = new Vector[columns.length];
        for (int i = 0; i < flat.length; i++) {
            flat[i] = column(i);
        }
        return flat;
    }

    /// Roughly what a copy would hold.
    public long usedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.usedBytes();
        }
        return bytes;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
