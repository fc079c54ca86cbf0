package dev.skep.format.parquet.write;

import dev.skep.vector.BytesVector;
import dev.skep.vector.DoubleVector;
import dev.skep.vector.LongVector;
import dev.skep.vector.Vector;
import dev.skep.vector.WideVector;
import dev.skep.vector.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Numbers the distinct values of one column chunk, in the order in which they come.
final class ValueDictionary {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final int FIRST_SLOTS = 256;
    private static final int MAX_SLOTS_PER_ENTRY = 32;

    private final Vector entries;
    /// Each entry's id plus one, at or after the slot that its key hashes to.
    private int[] slots = new int[FIRST_SLOTS];
    /// By id: a number itself, or the hash of a wider value.
    private long[] keys = new long[8];

    private boolean entriesAreKeys = true;

    ValueDictionary(Vector empty) {
        entries = empty;
    }

    Vector entries() {
        return entries;
    }

    long retainedBytes() {
        return entries.retainedBytes() + (long) Integer.BYTES * slots.length + (long) Long.BYTES * keys.length;
    }

    void clear() {
        // A table that a much larger chunk left would be slow to clear, and to search.
        if (slots.length > MAX_SLOTS_PER_ENTRY * Math.max(entries.size(), FIRST_SLOTS)) {
            slots = new int[slots.length / 4];
        } else {
            Arrays.fill(slots, 0);
        }
        entries.clear();
        entriesAreKeys = true;
    }

    /// Puts the id of each value in `ids`. Gives up, answering false, once there are more than `limit` entries.
    boolean encode(Vector values, long[] ids, int limit) {
        boolean keysAreValues = computeKeys(values, ids) && entriesAreKeys;
        entriesAreKeys = keysAreValues;
        int count = values.size();
        for (int row = 0; row < count; row++) {
            if (keysAreValues) {
                row = findAtHome(ids, row, count);
                if (row == count) {
                    break;
                }
            }
            ids[row] = findOrAdd(values, row, ids[row], limit);
            if (ids[row] < 0) {
                return false;
            }
        }
        return true;
    }

    /// Replaces keys by ids for as long as each is in the slot that it hashes to, and answers where that ends.
    private int findAtHome(long[] ids, int from, int count) {
        int[] table = slots;
        long[] known = keys;
        int shift = shift();
        for (int row = from; row < count; row++) {
            int id = table[(int) ((ids[row] * GOLDEN_RATIO) >>> shift)] - 1;
            if (id < 0 || known[id] != ids[row]) {
                return row;
            }
            ids[row] = id;
        }
        return count;
    }

    private int findOrAdd(Vector values, int row, long key, int limit) {
        int slot = home(key);
        for (int id = slots[slot] - 1; id >= 0; id = slots[slot] - 1) {
            if (keys[id] == key && (entriesAreKeys || values.compare(row, entries, id) == 0)) {
                return id;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return entries.size() < limit ? add(values, row, key, slot) : -1;
    }

    /// The entries that are among the first `count` of `ids`, each once.
    Vector distinct(long[] ids, int count) {
        var used = new boolean[entries.size()];
        for (int row = 0; row < count; row++) {
            used[(int) ids[row]] = true;
        }
        int[] rows = IntStream.range(0, used.length).filter(id -> used[id]).toArray();
        Vector distinct = entries.emptyLike();
        distinct.select(entries, rows, rows.length);
        return distinct;
    }

    private int home(long key) {
        return (int) ((key * GOLDEN_RATIO) >>> shift());
    }

    private int shift() {
        return Long.numberOfLeadingZeros(slots.length - 1);
    }

    private int add(Vector values, int row, long key, int slot) {
        int id = entries.size();
        entries.append(values, row);
        if (id == keys.length) {
            keys = Arrays.copyOf(keys, 2 * id);
        }
        keys[id] = key;
        slots[slot] = id + 1;
        if (4 * id >= slots.length) {
            rehash();
        }
        return id;
    }

    private void rehash() {
        slots = new int[4 * slots.length];
        for (int id = 0; id < entries.size(); id++) {
            int slot = home(keys[id]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }

    /// Answers whether equal keys mean equal values.
    private static boolean computeKeys(Vector values, long[] keys) {
        int count = values.size();
        int lengths = 0;
        switch (values) {
            case LongVector longs -> System.arraycopy(longs.values(), 0, keys, 0, count);
            case DoubleVector doubles -> {
                for (int i = 0; i < count; i++) {
                    keys[i] = Long.reverseBytes(Double.doubleToRawLongBits(doubles.get(i)));
                }
            }
            case WideVector wide -> {
                for (int i = 0; i < count; i++) {
                    keys[i] = wide.highs()[i] * GOLDEN_RATIO + wide.lows()[i];
                }
                return false;
            }
            default -> {
                var bytes = (BytesVector) values;
                for (int i = 0; i < count; i++) {
                    keys[i] = key(bytes.data(), bytes.start(i), bytes.length(i));
                    lengths |= bytes.length(i);
                }
            }
        }
        return lengths < Long.BYTES;
    }

    /// A value shorter than a word is its own key, with its length in the top byte.
    private static long key(byte[] data, int start, int length) {
        long key = (long) length << (Long.SIZE - Byte.SIZE);
        int whole = length & -Long.BYTES;
        for (int at = start; at < start + whole; at += Long.BYTES) {
            key = Long.rotateLeft((key ^ Words.getLong(data, at)) * GOLDEN_RATIO, 29);
        }
        return key ^ Words.getPartial(data, start + whole, length - whole);
    }
}
