package dev.skep.scheduler;

import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.SortKey;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Completes a range edge: samples the rows that were collected, and divides them at the sample's quantiles.
record RangeDivider(List<Type> types, List<SortKey> order, BatchStore store, Workers workers) {
    List<List<BatchStore.Stored>> divide(List<List<BatchStore.Stored>> collected) {
        List<BatchStore.Stored> all = collected.stream().flatMap(List::stream).toList();
        int parts = RangeSample.partCount(
                all.stream().mapToLong(BatchStore.Stored::rows).sum(), RangeSample.USUAL_PARTS);
        if (parts < 2) {
            return List.of(all);
        }
        var exchange = Exchange.ranged(RangeSample.of(all, types, RangeSample.USUAL_PARTS), order, types, parts, store);
        var next = new AtomicInteger();
        workers.run(collected.size(), () -> {
            try (Output output = exchange.writer()) {
                for (int i = next.getAndIncrement();
                        i < collected.size() && workers.failure() == null;
                        i = next.getAndIncrement()) {
                    output.startSlice(i);
                    BatchStream batches = BatchStore.take(collected.get(i));
                    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                        output.push(batch);
                    }
                    output.endSlice();
                }
            }
        });
        return exchange.parts();
    }
}
