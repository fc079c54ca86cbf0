package dev.skep.vector.hash;

import dev.skep.vector.Growth;
import dev.skep.vector.Scratch;
import dev.skep.vector.Vector;
import java.util.Arrays;

/// A hash table that numbers keys as it meets them, and keeps them as vectors.
///
/// Each batch goes through short, separate loops, so that the processor overlaps their cache misses: hash the rows,
/// find a candidate by hash alone, then check the candidates a column at a time. The rare row whose candidate was wrong
/// is looked up again by itself.
public final class KeyTable implements KeyIndex {
    private final Vector[] stored;
    /// Zero, or a hash's low half above an id plus one. At most half full, with linear probing.
    private long[] slots = new long[16];
    private int size;
    private final Probe adder = new Probe();
    private int[] newRows = {};

    /// A table for keys of the same types as `like`.
    public KeyTable(Vector[] like) {
        stored = new Vector[like.length];
        for (int i = 0; i < like.length; i++) {
            stored[i] = like[i].emptyLike();
        }
    }

    @Override
    public int size() {
        return size;
    }

    /// The keys, by id.
    public Vector[] keys() {
        return stored;
    }

    public long retainedBytes() {
        long bytes = (long) Long.BYTES * slots.length;
        for (Vector key : stored) {
            bytes += key.retainedBytes();
        }
        return bytes;
    }

    /// Forgets the keys but keeps the memory.
    public void clear() {
        Arrays.fill(slots, 0);
        for (Vector key : stored) {
            key.clear();
        }
        size = 0;
    }

    /// Writes the id of each row of the flat `keys`, adding those that are new.
    public void add(Vector[] keys, int count, int[] ids) {
        while (2L * (size + (long) count) > slots.length) {
            grow();
        }
        long[] hashes = adder.hash.of(keys, count);
        newRows = Scratch.atLeast(newRows, count);
        int added = claimSlots(hashes, count, ids);
        for (int i = 0; i < stored.length; i++) {
            stored[i].append(keys[i], newRows, 0, added);
        }
        size += added;
        if (added < count) {
            adder.correct(keys, hashes, count, ids, true);
        }
    }

    private int claimSlots(long[] hashes, int count, int[] ids) {
        long[] table = slots;
        int mask = table.length - 1;
        int added = 0;
        for (int i = 0; i < count; i++) {
            int tag = (int) hashes[i];
            int slot = tag & mask;
            long entry = table[slot];
            while (entry != 0 && tag(entry) != tag) {
                slot = (slot + 1) & mask;
                entry = table[slot];
            }
            if (entry == 0) {
                entry = entry(tag, size + added);
                table[slot] = entry;
                newRows[added++] = i;
            }
            ids[i] = id(entry);
        }
        return added;
    }

    private void grow() {
        long[] larger = new long[Growth.next(0, 2L * slots.length)];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = tag(entry) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }

    @Override
    public Finder finder() {
        return new Probe();
    }

    private static long entry(int tag, int id) {
        return (long) tag << 32 | (id + 1L);
    }

    private static int tag(long entry) {
        return (int) (entry >>> 32);
    }

    /// -1 for an empty slot.
    private static int id(long entry) {
        return (int) entry - 1;
    }

    private final class Probe implements Finder {
        private final KeyHash hash = new KeyHash();
        private boolean[] wrong = {};

        @Override
        public void find(Vector[] keys, int count, int[] ids) {
            long[] hashes = hash.of(keys, count);
            long[] table = slots;
            int mask = table.length - 1;
            for (int i = 0; i < count; i++) {
                int tag = (int) hashes[i];
                int slot = tag & mask;
                long entry = table[slot];
                while (entry != 0 && tag(entry) != tag) {
                    slot = (slot + 1) & mask;
                    entry = table[slot];
                }
                ids[i] = id(entry);
            }
            correct(keys, hashes, count, ids, false);
        }

        void correct(Vector[] keys, long[] hashes, int count, int[] ids, boolean addMissing) {
            wrong = Scratch.atLeast(wrong, count);
            if (KeyMatch.markDifferences(keys, stored, ids, count, wrong)) {
                for (int i = 0; i < count; i++) {
                    if (wrong[i]) {
                        wrong[i] = false;
                        ids[i] = findExactly(keys, i, (int) hashes[i], addMissing);
                    }
                }
            }
        }

        private int findExactly(Vector[] keys, int row, int tag, boolean addMissing) {
            int mask = slots.length - 1;
            int slot = tag & mask;
            for (; slots[slot] != 0; slot = (slot + 1) & mask) {
                if (tag(slots[slot]) == tag && KeyMatch.equal(keys, row, stored, id(slots[slot]))) {
                    return id(slots[slot]);
                }
            }
            if (!addMissing) {
                return -1;
            }
            for (int i = 0; i < stored.length; i++) {
                stored[i].append(keys[i], row);
            }
            slots[slot] = entry(tag, size);
            return size++;
        }
    }
}
