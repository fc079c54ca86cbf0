package dev.skep.vector.hash;

import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.DictionaryVector;
import dev.skep.vector.LongVector;
import dev.skep.vector.Scratch;
import dev.skep.vector.Selector;
import dev.skep.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Numbers the groups that rows fall in. Where every key comes with a small dictionary, rows are numbered by their
/// dictionary ids, and only each new combination of them is hashed.
public final class Groups {
    private static final int MAX_COMBINATIONS = 1 << 14;

    /// A smaller table is in the cache anyway.
    private static final int LARGE_TABLE = 1 << 15;

    private final List<Integer> keys;
    private final KeyTable table;
    private final Selector[] selectors;
    private int[] groups = {};
    private @Nullable DenseGroups dense;
    private int nextDensityCheck = LARGE_TABLE;

    private final Object[] dictionaries;
    /// For each combination of the current dictionaries' ids, its group plus one, or zero.
    private int[] known = {};
    private int[] combinations = {};
    private int[] unknownRows = {};

    public Groups(List<Integer> keys, List<Type> keyTypes) {
        this.keys = keys;
        table = new KeyTable(Vector.create(keyTypes));
        selectors = Selector.create(keys.size());
        dictionaries = new Object[keys.size()];
    }

    public int count() {
        return keys.isEmpty() ? 1 : table.size();
    }

    /// The keys, by group.
    public Batch keys() {
        return new Batch(table.keys(), count());
    }

    public long retainedBytes() {
        return table.retainedBytes() + (dense == null ? 0 : dense.retainedBytes());
    }

    public void clear() {
        table.clear();
        dense = null;
        nextDensityCheck = LARGE_TABLE;
        Arrays.fill(known, 0);
    }

    /// Each row's group, valid until the next call.
    public int[] assign(Batch batch) {
        groups = Scratch.atLeast(groups, batch.size());
        if (keys.isEmpty()) {
            return groups;
        }
        if (adoptDictionaries(batch)) {
            assignByDictionaries(batch);
        } else if (dense != null) {
            dense.add((LongVector) batch.column(keys.getFirst()), batch.size(), groups);
        } else {
            table.add(batch.columns(keys), batch.size(), groups);
            if (table.size() >= nextDensityCheck) {
                dense = DenseGroups.before(table);
                nextDensityCheck = (int) Math.min(Integer.MAX_VALUE, 2L * table.size());
            }
        }
        return groups;
    }

    private boolean adoptDictionaries(Batch batch) {
        long count = 1;
        for (int key : keys) {
            count *= batch.encoded(key) instanceof DictionaryVector encoded
                    ? encoded.dictionary().size()
                    : Integer.MAX_VALUE;
            if (count > MAX_COMBINATIONS) {
                return false;
            }
        }
        for (int i = 0; i < dictionaries.length; i++) {
            Vector dictionary = encoded(batch, i).dictionary();
            if (!dictionary.equals(dictionaries[i])) {
                dictionaries[i] = dictionary;
                known = new int[(int) count];
            }
        }
        return true;
    }

    private void assignByDictionaries(Batch batch) {
        int size = batch.size();
        combinations = Scratch.atLeast(combinations, size);
        System.arraycopy(encoded(batch, 0).ids(), 0, combinations, 0, size);
        for (int key = 1; key < keys.size(); key++) {
            int[] ids = encoded(batch, key).ids();
            int radix = encoded(batch, key).dictionary().size();
            for (int i = 0; i < size; i++) {
                combinations[i] = combinations[i] * radix + ids[i];
            }
        }
        if (!lookUpKnown(size)) {
            learnUnknown(batch);
            lookUpKnown(size);
        }
    }

    /// Answers whether every row's combination was known.
    private boolean lookUpKnown(int size) {
        int signs = 0;
        for (int i = 0; i < size; i++) {
            groups[i] = known[combinations[i]] - 1;
            signs |= groups[i];
        }
        return signs >= 0;
    }

    private void learnUnknown(Batch batch) {
        unknownRows = Scratch.atLeast(unknownRows, batch.size());
        int count = 0;
        for (int i = 0; i < batch.size(); i++) {
            if (known[combinations[i]] == 0) {
                known[combinations[i]] = -1;
                unknownRows[count++] = i;
            }
        }
        var values = new Vector[keys.size()];
        for (int key = 0; key < values.length; key++) {
            values[key] = selectors[key]
                    .select(encoded(batch, key), unknownRows, count)
                    .flat();
        }
        table.add(values, count, groups);
        for (int i = 0; i < count; i++) {
            known[combinations[unknownRows[i]]] = groups[i] + 1;
        }
    }

    private DictionaryVector encoded(Batch batch, int key) {
        return (DictionaryVector) batch.encoded(keys.get(key));
    }
}
