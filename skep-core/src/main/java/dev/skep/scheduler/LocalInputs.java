package dev.skep.scheduler;

import dev.skep.operator.StageInputs;
import dev.skep.operator.join.JoinTable;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Join;
import dev.skep.plan.Plan;
import dev.skep.plan.Scan;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A stage's inputs, when they are all in this process.
///
/// @param outputs the parts of every earlier stage
record LocalInputs(Plan plan, List<List<List<BatchStore.Stored>>> outputs, SharedByTasks shared)
        implements StageInputs {
    @Override
    public List<List<Scan.Split>> slices(Scan scan) {
        return scan.slices();
    }

    @Override
    public List<List<BatchStore.Stored>> parts(int stage) {
        return outputs.get(stage);
    }

    long[] rowsByPart(int stage) {
        List<List<BatchStore.Stored>> parts = parts(stage);
        var rows = new long[parts.size()];
        for (int part = 0; part < rows.length; part++) {
            for (BatchStore.Stored batch : parts.get(part)) {
                rows[part] += batch.rows();
            }
        }
        return rows;
    }

    @Override
    public boolean isBroadcast(int stage) {
        return plan.stages().get(stage).isBroadcast();
    }

    @Override
    public @Nullable KeyFilter keyFilter(Scan.RuntimeFilter filter) {
        return shared.keyFilter(
                filter,
                () -> KeyFilter.of(
                        parts(filter.stage()).stream().flatMap(List::stream).toList(),
                        filter.stageColumn(),
                        plan.stages().get(filter.stage()).root().types().get(filter.stageColumn())));
    }

    @Override
    public @Nullable JoinTable sharedTable(Join join, Supplier<@Nullable JoinTable> build) {
        return shared.table(join, build);
    }
}
