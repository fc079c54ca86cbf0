package dev.skep.function.aggregate;

import java.util.Arrays;

/// Numbers that are put in order only as far as is needed to tell which has a given rank.
final class Ranked {
    private static final int SORTED_WHOLE = 256;

    /// Sorting costs about as much as this many searches.
    private static final int MAX_SEARCHES = 6;

    private final double[] values;
    private int searches;

    /// Takes over `values`, and reorders them.
    Ranked(double[] values) {
        this.values = values;
    }

    int size() {
        return values.length;
    }

    /// The value with `rank` others before it. NaN comes last.
    double get(int rank) {
        if (++searches == MAX_SEARCHES) {
            Arrays.sort(values);
        }
        return searches < MAX_SEARCHES ? search(rank) : values[rank];
    }

    private double search(int rank) {
        int from = 0;
        int to = values.length;
        // After a run of bad pivots, sorting bounds the time.
        for (int tries = 2 * Integer.SIZE; to - from > SORTED_WHOLE && tries > 0; tries--) {
            double pivot = values[from + (int) ((to - from) * 0.618)];
            if (Double.isNaN(pivot)) {
                break;
            }
            int less = moveToFront(from, to, pivot);
            if (rank < less) {
                to = less;
                continue;
            }
            from = moveToFront(less, to, Math.nextUp(pivot));
            if (rank < from) {
                return values[rank];
            }
        }
        Arrays.sort(values, from, to);
        return values[rank];
    }

    /// Moves the values below `bound` to the front, without a branch to mispredict, and answers where they end.
    private int moveToFront(int from, int to, double bound) {
        int end = from;
        for (int i = from; i < to; i++) {
            double value = values[i];
            values[i] = values[end];
            values[end] = value;
            end += value < bound ? 1 : 0;
        }
        return end;
    }
}
