package dev.skep.spark.executor;

import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Edge;
import dev.skep.plan.SortKey;
import dev.skep.scheduler.Exchange;
import dev.skep.scheduler.Output;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.StageWork;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchDecoder;
import dev.skep.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/// The end of a task's pipelines. One thread runs the task's slices in order, so their rows need not be kept apart, and
/// make fuller batches.
final class Sink implements Output {
    private final List<Integer> keyColumns;
    /// For the rows, then for each key column.
    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<Output> writers = new ArrayList<>();

    Sink(StageWork work, BatchStore store) {
        Outlet outlet = work.outlet();
        Edge edge = work.stage().output();
        List<Type> types = work.stage().root().types();
        keyColumns = outlet.keyColumns();
        exchanges.add(
                edge instanceof Edge.Range(List<SortKey> order) && outlet.cut() instanceof Outlet.Cut cut
                        ? Exchange.ranged(
                                new Block(cut.sample()).decode(new BatchDecoder(), types),
                                order,
                                types,
                                cut.parts(),
                                store)
                        : Exchange.of(edge, types, outlet.hashParts(), store));
        for (int column : keyColumns) {
            exchanges.add(Exchange.of(Edge.Gather.ALL, List.of(types.get(column)), outlet.hashParts(), store));
        }
        exchanges.forEach(exchange -> writers.add(exchange.writer()));
    }

    long rows() {
        return exchanges.getFirst().rows();
    }

    /// The parts of the rows, then those of each key column.
    List<List<List<BatchStore.Stored>>> channels() {
        return exchanges.stream().map(Exchange::parts).toList();
    }

    @Override
    public boolean push(Batch batch) {
        writers.getFirst().push(batch);
        // Past that many, the driver will see from the count of rows that no filter is to be made.
        for (int i = 0; i < keyColumns.size() && rows() <= KeyFilter.MAX_KEYS; i++) {
            writers.get(i + 1).push(new Batch(new Vector[] {batch.column(keyColumns.get(i))}, batch.size()));
        }
        return true;
    }

    @Override
    public void startSlice(int number) {}

    @Override
    public void endSlice() {}

    @Override
    public void finish() {
        writers.forEach(Output::finish);
    }

    @Override
    public void close() {
        writers.forEach(Output::close);
    }
}
