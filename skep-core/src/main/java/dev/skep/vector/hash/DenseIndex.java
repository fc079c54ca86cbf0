package dev.skep.vector.hash;

import dev.skep.vector.LongVector;
import org.jspecify.annotations.Nullable;

/// An index of integers that lie close together: a bit for each possible value, whose rank among the set bits is its
/// id. It needs no hashing, and stays in the processor's cache long after a hash table has left it.
final class DenseIndex implements KeyIndex {
    /// At this many possible values for each key, the index takes as much room as a hash table.
    private static final int MAX_SPREAD = 128;
    /// A span that the cache holds whole is worth a much greater spread.
    private static final int CACHED_SPAN = 1 << 21;

    private static final int MAX_CACHED_SPREAD = 1 << 15;

    private final long least;
    private final long span;
    private final long[] bits;
    private final int[] ranks;
    private final int size;

    private DenseIndex(long[] values, int count, long least, long span) {
        this.least = least;
        this.span = span;
        bits = new long[(int) (span >>> 6) + 1];
        for (int i = 0; i < count; i++) {
            long offset = values[i] - least;
            bits[(int) (offset >>> 6)] |= 1L << offset;
        }
        ranks = new int[bits.length];
        int rank = 0;
        for (int word = 0; word < bits.length; word++) {
            ranks[word] = rank;
            rank += Long.bitCount(bits[word]);
        }
        size = rank;
    }

    static @Nullable DenseIndex tryBuild(long[] values, int count, int[] ids) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        long span = most - least;
        long widest = Math.max((long) MAX_SPREAD * count, Math.min(CACHED_SPAN, (long) MAX_CACHED_SPREAD * count));
        if (count == 0 || span < 0 || span > Math.min(1L << 32, widest)) {
            return null;
        }
        var index = new DenseIndex(values, count, least, span);
        index.find(values, count, ids);
        return index;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Finder finder() {
        return (keys, count, ids) -> {
            find(((LongVector) keys[0]).values(), count, ids);
            KeyIndex.forgetNulls(keys[0], count, ids);
        };
    }

    private void find(long[] values, int count, int[] ids) {
        for (int i = 0; i < count; i++) {
            long offset = values[i] - least;
            if (Long.compareUnsigned(offset, span) > 0) {
                ids[i] = -1;
            } else {
                int word = (int) (offset >>> 6);
                long upToOurs = bits[word] << ~offset;
                // All ones unless the value's own bit, now the sign, is set.
                int missing = (int) (~upToOurs >> 63);
                ids[i] = (ranks[word] + Long.bitCount(upToOurs) - 1) | missing;
            }
        }
    }
}
