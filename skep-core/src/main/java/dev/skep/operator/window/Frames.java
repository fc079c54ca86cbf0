package dev.skep.operator.window;

import dev.skep.function.BoundWindow;
import dev.skep.plan.SortKey;
import dev.skep.plan.Window;
import dev.skep.vector.Batch;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyMatch;

/// Where each row's partition, peers and frame lie, among some whole partitions.
final class Frames {
    private final Window node;
    private final Batch rows;
    private final int size;
    private final int[] partitionStart;
    private final int[] partitionEnd;
    private final int[] peerStart;
    private final int[] peerEnd;

    Frames(Window node, Batch rows) {
        this.node = node;
        this.rows = rows;
        size = rows.size();
        boolean[] newPartition = KeyMatch.changes(rows.columns(node.partitionBy()), size);
        boolean[] newPeers = KeyMatch.changes(
                rows.columns(node.orderBy().stream().map(SortKey::column).toList()), size);
        for (int row = 0; row < size; row++) {
            newPeers[row] |= newPartition[row];
        }
        partitionStart = starts(newPartition);
        partitionEnd = ends(newPartition);
        peerStart = starts(newPeers);
        peerEnd = ends(newPeers);
    }

    private int[] starts(boolean[] boundaries) {
        var starts = new int[size];
        for (int row = 0, start = 0; row < size; row++) {
            start = boundaries[row] ? row : start;
            starts[row] = start;
        }
        return starts;
    }

    private int[] ends(boolean[] boundaries) {
        var ends = new int[size];
        for (int row = size - 1, end = size; row >= 0; row--) {
            ends[row] = end;
            end = boundaries[row] ? row : end;
        }
        return ends;
    }

    BoundWindow.Rows of(Window.Frame frame) {
        int[] start = edge(frame.rows(), frame.start(), false);
        int[] end = edge(frame.rows(), frame.end(), true);
        if (frame.start() > frame.end()) {
            end = start;
        }
        return new BoundWindow.Rows(size, partitionStart, partitionEnd, peerStart, peerEnd, start, end, 0);
    }

    private int[] edge(boolean byRows, long offset, boolean isEnd) {
        if (offset == Window.Frame.UNBOUNDED_PRECEDING || offset == Window.Frame.UNBOUNDED_FOLLOWING) {
            return offset < 0 ? partitionStart : partitionEnd;
        }
        if (!byRows) {
            return offset == 0 || node.orderBy().isEmpty() ? (isEnd ? peerEnd : peerStart) : rangeEdge(offset, isEnd);
        }
        long shift = Math.clamp(offset, -size - 1, size) + (isEnd ? 1L : 0L);
        var edge = new int[size];
        for (int row = 0; row < size; row++) {
            edge[row] = Math.clamp(row + shift, partitionStart[row], partitionEnd[row]);
        }
        return edge;
    }

    /// The first row at least `offset` past each row's value or, for an end, more than that. A NULL's frame is the
    /// NULLs.
    private int[] rangeEdge(long offset, boolean isEnd) {
        SortKey key = node.orderBy().getFirst();
        Vector values = rows.column(key.column());
        RangeDistance distance = RangeDistance.of(values, node.input().types().get(key.column()), offset);
        var edge = new int[size];
        for (int row = 0, at = 0; row < size; row++) {
            if (values.isNull(row)) {
                edge[row] = isEnd ? peerEnd[row] : peerStart[row];
                continue;
            }
            at = Math.max(at, partitionStart[row]);
            while (at < partitionEnd[row]
                    && (values.isNull(at)
                            ? at < row
                            : (key.ascending() ? distance.compare(row, at) : distance.compare(at, row))
                                    < (isEnd ? 1 : 0))) {
                at++;
            }
            edge[row] = at;
        }
        return edge;
    }
}
