package dev.skep.spark.wire;

import dev.skep.plan.Edge;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the tasks of a job do with their rows. The rows take the shuffle's first partitions, and each of the
/// `keyColumns` one more.
///
/// @param cut for a range edge: null while its rows are being collected and sampled, and then how to divide them
/// @param keyColumns those that run-time filters are made of. They also travel alone, so that a task that filters need
///     not fetch whole rows.
/// @param carriedRowBytes a task whose rows take no more than this also puts them in its report
/// @param carriedKeyBytes the same for each key column
/// @param sampledParts how many parts of a range edge each task's sample must be enough for
public record Outlet(
        int hashParts,
        @Nullable Cut cut,
        List<Integer> keyColumns,
        long carriedRowBytes,
        long carriedKeyBytes,
        int sampledParts)
        implements Serializable {
    /// A task's undivided rows make up to this many pieces.
    private static final int MAX_PIECES = 256;

    /// @param sample a block of rows, at whose quantiles to cut
    public record Cut(byte[] sample, int parts) implements Serializable {}

    public boolean divides(Edge edge) {
        return edge instanceof Edge.Hash || edge instanceof Edge.Bucket || cut != null;
    }

    public int rowPartitions(Edge edge) {
        return switch (edge) {
            case Edge.Hash _ -> hashParts;
            case Edge.Bucket bucket -> bucket.count();
            case Edge.Range _, Edge.Gather _, Edge.Broadcast _ -> cut == null ? MAX_PIECES : cut.parts();
        };
    }
}
