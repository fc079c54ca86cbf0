package dev.skep.operator.window;

import static dev.skep.plan.Window.Frame.UNBOUNDED_FOLLOWING;
import static dev.skep.plan.Window.Frame.UNBOUNDED_PRECEDING;

import dev.skep.function.BoundWindow;
import dev.skep.operator.Operator;
import dev.skep.operator.TaskContext;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.SortKey;
import dev.skep.plan.Window;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchDecoder;
import dev.skep.vector.RowBuffer;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyMatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A partition too long to work on whole. Its rows go to the store, and come back as a moving stretch that covers just
/// what the calls read: ranks need only positions, and an aggregate's unbounded side is summed up by [OuterStates].
final class LongPartition {
    private static final int STEP_ROWS = Batch.TARGET_ROWS;

    private final Window node;
    private final List<BoundCall> calls;
    private final TaskContext context;
    private final List<Integer> orderColumns;
    private final List<BatchStore.Stored> batches = new ArrayList<>();
    /// The rows that are not peers of the row before.
    private final BitSet newPeers = new BitSet();
    private @Nullable Batch lastRow;
    private int size;

    private int stretchStart;
    private int earlierPeerGroups;

    LongPartition(Window node, List<BoundCall> calls, TaskContext context) {
        this.node = node;
        this.calls = calls;
        this.context = context;
        orderColumns = node.orderBy().stream().map(SortKey::column).toList();
    }

    void add(Batch batch) {
        Vector[] keys = batch.columns(orderColumns);
        boolean[] changes = KeyMatch.changes(keys, batch.size());
        changes[0] = lastRow == null || !KeyMatch.equal(keys, 0, lastRow.columns(orderColumns), 0);
        for (int row = 0; row < batch.size(); row++) {
            newPeers.set(size + row, changes[row]);
        }
        lastRow = batch.copy(new int[] {batch.size() - 1}, 0, 1);
        size = Math.addExact(size, batch.size());
        batches.add(context.store().put(batch, node.input().types()));
    }

    /// Pushes every row with its results, and answers whether more are wanted.
    ///
    /// @param reserve told of the rows in memory whenever they grow
    boolean pushTo(Operator next, Consumer<RowBuffer> reserve) {
        var states = new @Nullable OuterStates[calls.size()];
        for (int i = 0; i < states.length; i++) {
            BoundCall call = calls.get(i);
            states[i] = call.aggregate() == null || call.call().distinct()
                    ? null
                    : new OuterStates(call, call.aggregate(), batches, context);
        }
        var stretch = new RowBuffer(node.input().types());
        var decoder = new BatchDecoder();
        for (int nextBatch = 0, done = 0; ; ) {
            context.checkCancelled();
            for (int wanted = Math.max(STEP_ROWS, 2 * stretch.size());
                    stretch.size() < wanted && nextBatch < batches.size(); ) {
                stretch.append(batches.get(nextBatch).load(decoder));
                batches.get(nextBatch++).release();
                reserve.accept(stretch);
            }
            Batch rows = stretch.view();
            var frames = new Frames(node, rows);
            var reads = new BoundWindow.Rows[calls.size()];
            Arrays.setAll(reads, i -> frames.of(read(calls.get(i))));
            int settled = nextBatch == batches.size() ? rows.size() : firstUnsettled(reads, states, done);
            if (!WindowOperator.push(rows.with(results(rows, reads, states, nextBatch)), done, settled, next)) {
                return false;
            }
            if (nextBatch == batches.size()) {
                return true;
            }
            int dropped = firstStillRead(reads, states, settled);
            drop(stretch, dropped, states);
            done = settled - dropped;
        }
    }

    /// The rows around a row that its result depends on.
    private static Window.Frame read(BoundCall call) {
        return call.reach() == BoundWindow.FRAME
                ? call.call().frame()
                : new Window.Frame(true, -call.reach(), call.reach());
    }

    /// The first row whose result may depend on rows that are not yet in memory.
    private int firstUnsettled(BoundWindow.Rows[] reads, @Nullable OuterStates[] states, int from) {
        int end = reads[0].size();
        int first = end - 1;
        for (int i = 0; i < reads.length; i++) {
            boolean endIsSummed = states[i] != null && read(calls.get(i)).end() == UNBOUNDED_FOLLOWING;
            int[] edge = endIsSummed ? reads[i].frameStart() : reads[i].frameEnd();
            while (first > from && edge[first - 1] >= end) {
                first--;
            }
        }
        return first;
    }

    private int firstStillRead(BoundWindow.Rows[] reads, @Nullable OuterStates[] states, int row) {
        int first = row;
        for (int i = 0; i < reads.length; i++) {
            boolean startIsSummed = states[i] != null && read(calls.get(i)).start() == UNBOUNDED_PRECEDING;
            first = Math.min(first, startIsSummed ? reads[i].frameEnd()[row] : reads[i].frameStart()[row]);
        }
        return first;
    }

    private Vector[] results(Batch rows, BoundWindow.Rows[] reads, @Nullable OuterStates[] states, int nextBatch) {
        var results = new Vector[reads.length];
        for (int i = 0; i < results.length; i++) {
            BoundCall call = calls.get(i);
            OuterStates outer = states[i];
            results[i] = outer != null
                    ? outer.results(rows, reads[i], nextBatch)
                    : call.kernel().apply(call.arguments(rows), call.reach() == 0 ? positions(reads[i]) : reads[i]);
        }
        return results;
    }

    /// `local`, with the partition and the peers where they really are, which may be outside the stretch.
    private BoundWindow.Rows positions(BoundWindow.Rows local) {
        int count = local.size();
        int[] peerStart = local.peerStart().clone();
        int[] peerEnd = local.peerEnd().clone();
        int afterLastPeer = newPeers.nextSetBit(stretchStart + count);
        Arrays.fill(peerStart, 0, local.peerEnd()[0], newPeers.previousSetBit(stretchStart) - stretchStart);
        Arrays.fill(
                peerEnd,
                local.peerStart()[count - 1],
                count,
                (afterLastPeer < 0 ? size : afterLastPeer) - stretchStart);
        return new BoundWindow.Rows(
                count,
                filled(count, -stretchStart),
                filled(count, size - stretchStart),
                peerStart,
                peerEnd,
                local.frameStart(),
                local.frameEnd(),
                earlierPeerGroups);
    }

    private static int[] filled(int count, int value) {
        var values = new int[count];
        Arrays.fill(values, value);
        return values;
    }

    private void drop(RowBuffer stretch, int count, @Nullable OuterStates[] states) {
        if (count == 0) {
            return;
        }
        Batch rows = stretch.take();
        for (OuterStates outer : states) {
            if (outer != null) {
                outer.leave(rows.range(0, count));
            }
        }
        stretch.append(rows, count, rows.size() - count);
        earlierPeerGroups += newPeers.get(stretchStart, stretchStart + count).cardinality();
        stretchStart += count;
    }
}
