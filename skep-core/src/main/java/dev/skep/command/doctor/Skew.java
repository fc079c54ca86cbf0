package dev.skep.command.doctor;

/// When one bucket has too much of a table.
public final class Skew {
    /// A bucket is badly skewed with this many times as much as the average other one.
    private static final int FACTOR = 3;

    private Skew() {}

    /// @param own how many of the `total` rows or bytes are in the bucket
    public static boolean isSkewed(long own, long total, int buckets) {
        return (double) own * (buckets - 1) > (double) FACTOR * (total - own);
    }
}
