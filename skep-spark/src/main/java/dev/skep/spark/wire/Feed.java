package dev.skep.spark.wire;

import dev.skep.spark.bridge.TaskHost;
import dev.skep.type.Type;
import java.io.Serializable;
import java.util.List;

/// Where a task finds some neighbouring parts of an earlier stage's rows.
///
/// @param carried blocks that were few enough to come by way of the driver
/// @param windows where the others are in Spark's shuffle
/// @param rows how many the driver was told that there are
public record Feed(
        List<Type> types,
        Parting parting,
        int firstPart,
        List<byte[]> carried,
        List<TaskHost.Window> windows,
        long rows)
        implements Serializable {
    /// Which blocks make a part.
    public enum Parting {
        /// Those of one partition, from every task, as the edge divided them.
        BY_PARTITION,
        /// Those of one partition of one task, which cut its undivided rows into pieces of a handy size.
        BY_PIECE,
        WHOLE
    }
}
