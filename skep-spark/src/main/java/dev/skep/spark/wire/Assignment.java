package dev.skep.spark.wire;

import dev.skep.operator.Slice;
import dev.skep.plan.Scan;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// One task's share of a stage.
///
/// @param workId the same for all the tasks that have the same [StageWork], and for no others
/// @param task its place among the stage's tasks, which is the order of their rows
/// @param scans by position in the stage's nodes
/// @param feeds by the stage that they come from, but for broadcasts
public record Assignment(
        long workId, int task, List<Slice> slices, Map<Integer, ScanShare> scans, Map<Integer, Feed> feeds)
        implements Serializable {
    public Stream<Scan.Split> splits() {
        return scans.values().stream().flatMap(share -> share.slices().stream()).flatMap(List::stream);
    }

    /// The files that it reads.
    public Stream<String> paths() {
        return splits().map(split -> split.range().file().path()).distinct();
    }

    /// A scan's slices from `first` on.
    public record ScanShare(int first, List<List<Scan.Split>> slices) implements Serializable {}
}
