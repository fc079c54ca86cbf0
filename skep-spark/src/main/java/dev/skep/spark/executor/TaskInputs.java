package dev.skep.spark.executor;

import dev.skep.operator.Slice;
import dev.skep.operator.StageInputs;
import dev.skep.operator.join.JoinTable;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Join;
import dev.skep.plan.Node;
import dev.skep.plan.Scan;
import dev.skep.scheduler.SharedByTasks;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Feed;
import dev.skep.spark.wire.StageWork;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One task's inputs, each fetched when it is first needed. So a broadcast is fetched only by the task that builds its
/// executor's join table. For one thread.
final class TaskInputs implements StageInputs, AutoCloseable {
    private final StageWork work;
    private final Assignment assignment;
    private final FeedReader reader;
    private final SharedByTasks shared;
    private final IdentityHashMap<Node, List<List<Scan.Split>>> splits = new IdentityHashMap<>();
    private final Map<Integer, Excerpt<BatchStore.Stored>> fetched = new HashMap<>();

    TaskInputs(
            StageWork work, Assignment assignment, OpenStage.Shuffle shuffle, SharedByTasks shared, BatchStore store) {
        this.work = work;
        this.assignment = assignment;
        this.shared = shared;
        reader = new FeedReader(shuffle, store);
        List<Node> nodes = work.stage().nodes();
        assignment
                .scans()
                .forEach((node, share) -> splits.put(nodes.get(node), new Excerpt<>(share.first(), share.slices())));
    }

    @Override
    public List<List<Scan.Split>> slices(Scan scan) {
        return splits.getOrDefault(scan, List.of());
    }

    @Override
    public List<List<BatchStore.Stored>> parts(int stage) {
        Feed feed = work.broadcasts().getOrDefault(stage, assignment.feeds().get(stage));
        return feed == null ? List.of() : fetched.computeIfAbsent(stage, _ -> reader.parts(feed));
    }

    @Override
    public boolean isBroadcast(int stage) {
        return work.broadcasts().containsKey(stage);
    }

    @Override
    public @Nullable KeyFilter keyFilter(Scan.RuntimeFilter filter) {
        Feed keys = work.filterKeys().get(filter);
        return keys == null ? null : shared.keyFilter(filter, () -> reader.keyFilter(keys));
    }

    @Override
    public @Nullable JoinTable sharedTable(Join join, Supplier<@Nullable JoinTable> build) {
        return shared.table(join, build);
    }

    /// Lets go of a slice's own parts, so that the task's output can take their place in memory.
    void release(Slice slice) {
        fetched.forEach((stage, parts) -> {
            for (int part = slice.from(); !isBroadcast(stage) && part < Math.min(slice.to(), parts.size()); part++) {
                parts.get(part).forEach(BatchStore.Stored::release);
            }
        });
    }

    @Override
    public void close() {
        fetched.values().forEach(parts -> parts.known().forEach(part -> part.forEach(BatchStore.Stored::release)));
    }
}
