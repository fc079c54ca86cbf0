package dev.skep.operator.window;

import dev.skep.memory.Reservation;
import dev.skep.operator.Operator;
import dev.skep.operator.TaskContext;
import dev.skep.operator.sort.RowOrder;
import dev.skep.plan.Node;
import dev.skep.plan.SortKey;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.Growth;
import dev.skep.vector.RowBuffer;
import dev.skep.vector.Scratch;
import dev.skep.vector.Selector;
import dev.skep.vector.hash.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Drops each row that enough earlier rows of its partition outrank. It remembers a bounded number of leaders, and
/// where too few rows are dropped to pay for that, it passes everything for a while.
public final class CandidateFilter implements Operator {
    private static final int MAX_PLACES = 1 << 18;
    private static final int PAUSED_ROWS = 1 << 22;

    private final Node.Candidates node;
    private final TaskContext context;
    private final Operator next;
    private final Reservation memory;
    private final Selector[] selectors;
    private final List<Integer> orderColumns;
    /// Over the `orderColumns` alone.
    private final RowOrder order;

    private final Groups partitions;
    /// The sort keys of every row that has been among its partition's leaders.
    private final RowBuffer leaders;
    /// For each partition, how many leaders it has, and then their rows in order.
    private int[] places = {};

    private int[] passed = {};
    private long rowsSeen;
    private long rowsPassed;
    private long rowsToPass;

    public CandidateFilter(Node.Candidates node, TaskContext context, Operator next) {
        this.node = node;
        this.context = context;
        this.next = next;
        memory = context.reserve("ranking");
        List<Type> types = node.types();
        selectors = Selector.create(types.size());
        orderColumns = node.orderBy().stream().map(SortKey::column).toList();
        var keys = new ArrayList<SortKey>();
        node.orderBy().forEach(key -> keys.add(new SortKey(keys.size(), key.ascending(), key.nullsFirst())));
        order = new RowOrder(keys);
        partitions = new Groups(
                node.partitionBy(), node.partitionBy().stream().map(types::get).toList());
        leaders = new RowBuffer(orderColumns.stream().map(types::get).toList());
    }

    @Override
    public boolean push(Batch batch) {
        if (rowsToPass > 0) {
            rowsToPass -= batch.size();
            return next.push(batch);
        }
        int[] ids = partitions.assign(batch);
        int stride = node.limit() + 1;
        long needed = (long) partitions.count() * stride;
        if (needed > MAX_PLACES
                || leaders.size() > MAX_PLACES
                || !context.store()
                        .tryResize(
                                memory, partitions.retainedBytes() + leaders.retainedBytes() + Long.BYTES * needed)) {
            forget();
            return next.push(batch);
        }
        if (needed > places.length) {
            places = Arrays.copyOf(places, Growth.next(places.length, needed));
        }
        var keys = new Batch(batch.columns(orderColumns), batch.size());
        Batch known = leaders.view();
        passed = Scratch.atLeast(passed, batch.size());
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int first = ids[row] * stride;
            int standing =
                    places[first] < node.limit() ? -1 : order.compare(keys, row, known, places[first + node.limit()]);
            if (standing < 0) {
                admit(keys, row, first);
            }
            if (standing < 0 || (standing == 0 && node.ties() != Node.Candidates.Ties.BROKEN)) {
                passed[count++] = row;
            }
        }
        rowsSeen += batch.size();
        rowsPassed += count;
        return count == 0 || next.push(count == batch.size() ? batch : batch.select(selectors, passed, count));
    }

    /// Puts the row among the leaders whose count is at `first`.
    private void admit(Batch keys, int row, int first) {
        Batch known = leaders.view();
        int low = first + 1;
        for (int high = low + places[first]; low < high; ) {
            int middle = (low + high) >>> 1;
            int comparison = order.compare(keys, row, known, places[middle]);
            if (comparison == 0 && node.ties() == Node.Candidates.Ties.COUNT_ONCE) {
                return;
            }
            if (comparison < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        places[first] = Math.min(node.limit(), places[first] + 1);
        System.arraycopy(places, low, places, low + 1, first + places[first] - low);
        places[low] = leaders.size();
        leaders.append(keys, row, 1);
    }

    private void forget() {
        if (2 * rowsPassed >= rowsSeen) {
            rowsToPass = PAUSED_ROWS;
        }
        rowsSeen = 0;
        rowsPassed = 0;
        partitions.clear();
        leaders.clear();
        Arrays.fill(places, 0);
    }

    @Override
    public void finish() {
        close();
        next.finish();
    }

    @Override
    public void close() {
        memory.close();
    }
}
