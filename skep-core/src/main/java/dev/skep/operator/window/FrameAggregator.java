package dev.skep.operator.window;

import dev.skep.function.BoundAggregate;
import dev.skep.function.BoundAggregate.Accumulator;
import dev.skep.function.BoundWindow;
import dev.skep.operator.TaskContext;
import dev.skep.plan.Window;
import dev.skep.vector.Selector;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Computes any aggregate over each row's frame, with nothing but its accumulator, always many rows to a call.
/// Every way of doing so adds a frame's rows in order.
final class FrameAggregator implements BoundWindow.Kernel {
    /// Wider frames are put together from the states of blocks of rows.
    private static final int MAX_ROW_BY_ROW_WIDTH = 24;

    private final BoundAggregate function;
    private final Window.Call call;
    private final boolean givesStates;
    private final TaskContext context;
    private final Selector[] selectors;
    private final Selector stateSelector = new Selector();
    private final Selector resultSelector = new Selector();

    /// Rows or states waiting to be added, and the group of each.
    private int[] pendingRows = {};
    private int[] pendingGroups = {};
    private int pending;
    /// For DISTINCT: the last row before each that has the same arguments, or -1.
    private int[] previousEqual = {};

    /// @param givesStates whether to give each frame's state rather than its result
    FrameAggregator(BoundAggregate function, Window.Call call, boolean givesStates, TaskContext context) {
        this.function = function;
        this.call = call;
        this.givesStates = givesStates;
        this.context = context;
        selectors = Selector.create(call.arguments().size());
    }

    @Override
    public Vector apply(Vector[] arguments, BoundWindow.Rows rows) {
        pendingRows = new int[rows.size()];
        pendingGroups = new int[rows.size()];
        if (call.distinct()) {
            findPreviousEqual(arguments, rows.size());
        }
        if (call.frame().start() == Window.Frame.UNBOUNDED_PRECEDING) {
            return growing(arguments, rows);
        }
        int widest = 0;
        for (int row = 0; row < rows.size(); row++) {
            widest = Math.max(widest, rows.frameEnd()[row] - rows.frameStart()[row]);
        }
        Accumulator frames = accumulator(rows.size());
        if (widest <= MAX_ROW_BY_ROW_WIDTH || call.distinct()) {
            addRowByRow(frames, arguments, rows, widest);
        } else {
            addByBlocks(frames, arguments, rows, widest);
        }
        return read(frames, rows.size());
    }

    /// Frames that start with their partition only grow. Partitions advance together, each as a group, from one
    /// frame end to the next.
    private Vector growing(Vector[] arguments, BoundWindow.Rows rows) {
        Vector snapshots = Vector.create(givesStates ? function.stateType() : function.returnType());
        var positions = new int[rows.size()];
        for (int first = 0; first < rows.size(); ) {
            int[] starts = similarPartitions(rows, first);
            int count = starts.length - 1;
            Accumulator partitions = accumulator(count);
            int[] added = starts.clone();
            int[] next = starts.clone();
            for (int unfinished = count; unfinished > 0; ) {
                for (int group = 0; group < count; group++) {
                    if (next[group] == starts[group + 1]) {
                        continue;
                    }
                    int end = rows.frameEnd()[next[group]];
                    while (added[group] < end) {
                        queue(added[group]++, group, starts[group]);
                    }
                    while (next[group] < starts[group + 1] && rows.frameEnd()[next[group]] == end) {
                        positions[next[group]++] = snapshots.size() + group;
                    }
                    unfinished -= next[group] == starts[group + 1] ? 1 : 0;
                }
                addPending(partitions, arguments);
                snapshots.append(read(partitions, count), 0, count);
            }
            first = starts[count];
        }
        return resultSelector.select(snapshots, positions, rows.size());
    }

    /// The starts of the partitions from `first` on, and their end, for as long as advancing them together wastes
    /// little.
    private static int[] similarPartitions(BoundWindow.Rows rows, int first) {
        int count = 0;
        int longest = 0;
        int end = first;
        while (end < rows.size()) {
            longest = Math.max(longest, rows.partitionEnd()[end] - end);
            if ((count + 1L) * longest > 4L * (rows.partitionEnd()[end] - first)) {
                break;
            }
            end = rows.partitionEnd()[end];
            count++;
        }
        var starts = new int[count + 1];
        starts[0] = first;
        for (int i = 0; i < count; i++) {
            starts[i + 1] = rows.partitionEnd()[starts[i]];
        }
        return starts;
    }

    /// Adds every frame's first row, then every frame's second, and so on.
    private void addRowByRow(Accumulator frames, Vector[] arguments, BoundWindow.Rows rows, int widest) {
        for (int offset = 0; offset < widest; offset++) {
            context.checkCancelled();
            for (int row = 0; row < rows.size(); row++) {
                int start = rows.frameStart()[row];
                if (start + offset < rows.frameEnd()[row]) {
                    queue(start + offset, row, start);
                }
            }
            addPending(frames, arguments);
        }
    }

    /// Covers each frame with aligned blocks of 1, 2, 4... rows: ever larger ones from its start, then ever smaller
    /// ones.
    private void addByBlocks(Accumulator frames, Vector[] arguments, BoundWindow.Rows rows, int widest) {
        List<Vector> levels = blockStates(arguments, rows.size(), widest);
        int[] next = rows.frameStart().clone();
        for (int step = 0; step < 2 * levels.size(); step++) {
            boolean rising = step < levels.size();
            int level = rising ? step : 2 * levels.size() - 1 - step;
            int width = 1 << level;
            for (int row = 0; row < rows.size(); row++) {
                if (next[row] + width <= rows.frameEnd()[row] && (!rising || (next[row] & width) != 0)) {
                    pendingRows[pending] = next[row] >> level;
                    pendingGroups[pending++] = row;
                    next[row] += width;
                }
            }
            if (pending > 0) {
                frames.merge(pendingGroups, stateSelector.select(levels.get(level), pendingRows, pending), pending);
                pending = 0;
            }
        }
    }

    private List<Vector> blockStates(Vector[] arguments, int size, int widest) {
        var levels = new ArrayList<Vector>();
        for (int width = 1, below = size; width <= widest; width *= 2) {
            int blocks = Math.ceilDiv(size, width);
            int shift = width == 1 ? 0 : 1;
            Arrays.setAll(pendingGroups, i -> i >> shift);
            Accumulator level = accumulator(blocks);
            if (width == 1) {
                level.add(pendingGroups, arguments, size);
            } else {
                level.merge(pendingGroups, levels.getLast(), below);
            }
            levels.add(level.states(0, blocks));
            below = blocks;
        }
        return levels;
    }

    private void findPreviousEqual(Vector[] arguments, int size) {
        previousEqual = new int[size];
        var latest = new int[KeyIndex.of(arguments, size, previousEqual).size()];
        Arrays.fill(latest, -1);
        for (int row = 0; row < size; row++) {
            int id = previousEqual[row];
            previousEqual[row] = latest[id];
            latest[id] = row;
        }
    }

    private void queue(int row, int group, int frameStart) {
        if (!call.distinct() || previousEqual[row] < frameStart) {
            pendingRows[pending] = row;
            pendingGroups[pending++] = group;
        }
    }

    private void addPending(Accumulator accumulator, Vector[] arguments) {
        if (pending > 0) {
            accumulator.add(pendingGroups, Selector.select(selectors, arguments, pendingRows, pending), pending);
            pending = 0;
        }
    }

    private Vector read(Accumulator accumulator, int groups) {
        return givesStates ? accumulator.states(0, groups) : accumulator.results(0, groups);
    }

    Accumulator accumulator(int groups) {
        Accumulator accumulator = function.accumulators().get();
        accumulator.ensureGroups(groups);
        return accumulator;
    }
}
