package dev.skep.operator;

import dev.skep.operator.join.JoinTable;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Join;
import dev.skep.plan.Scan;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a scheduler gives the tasks of one stage. Thread-safe.
public interface StageInputs {
    /// The scan's slices. A task on a cluster is sent only its own, and finds the others empty.
    List<List<Scan.Split>> slices(Scan scan);

    /// The rows of an earlier stage, as the parts that its edge divided them into.
    List<List<BatchStore.Stored>> parts(int stage);

    boolean isBroadcast(int stage);

    /// Null when the filter would not be worth its cost.
    @Nullable
    KeyFilter keyFilter(Scan.RuntimeFilter filter);

    /// The table of a join whose build side is the same for every slice. One task builds it, for all that can share
    /// it; the scheduler closes it. Null when `build` answered that it does not fit in memory.
    @Nullable
    JoinTable sharedTable(Join join, Supplier<@Nullable JoinTable> build);
}
