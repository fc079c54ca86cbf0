package dev.skep.spark.wire;

import dev.skep.operator.Profile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a task tells the driver when it has succeeded.
///
/// @param channels its rows, then each of its outlet's key columns
/// @param sample a block, if it collected any rows for a range edge
/// @param counters by position in the stage's nodes; none unless the query is being profiled
public record Report(List<Channel> channels, byte @Nullable [] sample, List<Profile.Totals> counters, long spilledBytes)
        implements Serializable {
    /// @param rows in each of its partitions, up to the last that has any
    /// @param carried all its blocks in order, if they are small enough
    public record Channel(long[] rows, long bytes, @Nullable List<byte[]> carried) implements Serializable {}
}
