package dev.skep.spark.driver;

import dev.skep.operator.Pipeline;
import dev.skep.operator.Slice;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.scan.WantedValues;
import dev.skep.plan.Node;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import dev.skep.scheduler.PlanRun;
import dev.skep.spark.executor.FeedReader;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Feed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/// What each slice of a stage reads, so that a task can be sent that and no more.
final class StageReads {
    /// What it costs to open a file, as the bytes that could be read in that time.
    private static final long OPENING_BYTES = 64 << 10;

    /// Slices of a scan, or parts of an input.
    private record Span(int from, int to) {
        static final Span ALL = new Span(0, Integer.MAX_VALUE);

        Span around(Span other) {
            return new Span(Math.min(from, other.from), Math.max(to, other.to));
        }
    }

    private final List<Node> nodes;
    private final List<Node> leaves;
    private final IntFunction<StageOutput> outputs;
    private final Map<Integer, Feed> broadcasts = new HashMap<>();
    private final Map<Scan.RuntimeFilter, Feed> filterKeys = new HashMap<>();
    /// Each scan's slices, without the splits that its run-time filters rule out.
    private final IdentityHashMap<Node, List<List<Scan.Split>>> splits = new IdentityHashMap<>();

    StageReads(Stage stage, IntFunction<StageOutput> outputs, PlanRun run) {
        this.outputs = outputs;
        nodes = stage.nodes();
        leaves = Pipeline.leaves(stage.root());
        for (int source : stage.inputStages()) {
            if (outputs.apply(source).stage().isBroadcast()) {
                broadcasts.put(source, outputs.apply(source).feed(0, Integer.MAX_VALUE));
            }
        }
        for (Node node : nodes) {
            if (node instanceof Scan scan) {
                for (Scan.RuntimeFilter filter : scan.runtimeFilters()) {
                    StageOutput source = outputs.apply(filter.stage());
                    if (source.rows() <= KeyFilter.MAX_KEYS) {
                        filterKeys.put(filter, source.keys(filter.stageColumn()));
                    }
                }
                splits.put(scan, scan.runtimeFilters().isEmpty() ? scan.slices() : pruned(scan, run));
            }
        }
    }

    /// Tasks would skip the same splits, but those that are left might all fall to one of them.
    private List<List<Scan.Split>> pruned(Scan scan, PlanRun run) {
        var wanted = new WantedValues(scan);
        var reader = new FeedReader(DriverTrial.NO_SHUFFLE, run.store());
        boolean narrowed = false;
        for (Scan.RuntimeFilter filter : scan.runtimeFilters()) {
            if (filterKeys.get(filter) instanceof Feed keys
                    && keys.windows().isEmpty()
                    && (keys.rows() == 0 || scan.columns().get(filter.column()) instanceof Scan.Source.PartitionKey)
                    && reader.keyFilter(keys) instanceof KeyFilter made) {
                wanted.narrow(filter, made);
                narrowed = true;
            }
        }
        if (!narrowed) {
            return scan.slices();
        }
        List<List<Scan.Split>> kept = scan.slices().stream()
                .map(slice -> slice.stream().filter(wanted::mayBeIn).toList())
                .toList();
        if (run.environment().profile() != null) {
            run.environment().profile().of(scan).splitsSkippedByRuntimeFilters.add(count(scan.slices()) - count(kept));
        }
        return kept;
    }

    private static long count(List<List<Scan.Split>> slices) {
        return slices.stream().mapToLong(List::size).sum();
    }

    Map<Integer, Feed> broadcasts() {
        return broadcasts;
    }

    Map<Scan.RuntimeFilter, Feed> filterKeys() {
        return filterKeys;
    }

    /// About how many bytes `slice` reads that no other does.
    long weight(Slice slice) {
        long bytes = 0;
        for (Node node : slice.isOfEveryLeaf() ? nodes : List.of(leaves.get(slice.leaf()))) {
            if (node instanceof Scan) {
                for (List<Scan.Split> files : slicesOf(node, new Span(slice.from(), slice.to()))) {
                    bytes += files.stream()
                            .mapToLong(split -> split.range().length() + OPENING_BYTES)
                            .sum();
                }
            } else if (node instanceof Node.Input input
                    && !(slice.isOfEveryLeaf() && broadcasts.containsKey(input.stage()))) {
                bytes += outputs.apply(input.stage()).bytesOf(slice.from(), slice.to());
            }
        }
        return bytes;
    }

    /// @param slices neighbours, in order
    Assignment assignment(long workId, int task, List<Slice> slices) {
        var scans = new HashMap<Integer, Assignment.ScanShare>();
        var inputs = new HashMap<Integer, Span>();
        for (int position = 0; position < nodes.size(); position++) {
            Node node = nodes.get(position);
            if (!node.inputs().isEmpty()) {
                continue;
            }
            for (Span span : spanOf(node, slices)) {
                if (node instanceof Scan) {
                    scans.put(position, new Assignment.ScanShare(span.from(), new ArrayList<>(slicesOf(node, span))));
                } else if (node instanceof Node.Input input && !broadcasts.containsKey(input.stage())) {
                    inputs.merge(input.stage(), span, Span::around);
                }
            }
        }
        var feeds = new HashMap<Integer, Feed>();
        inputs.forEach((source, span) -> feeds.put(source, outputs.apply(source).feed(span.from(), span.to())));
        return new Assignment(workId, task, new ArrayList<>(slices), scans, feeds);
    }

    /// One span, or none if the slices do not read `node`. A slice of one leaf reads the whole of a join's build
    /// side.
    @SuppressWarnings("ReferenceEquality")
    private List<Span> spanOf(Node node, List<Slice> slices) {
        boolean streams = leaves.stream().anyMatch(leaf -> leaf == node);
        return slices.stream()
                .filter(slice -> slice.isOfEveryLeaf() || !streams || leaves.get(slice.leaf()) == node)
                .map(slice -> slice.isOfEveryLeaf() || streams ? new Span(slice.from(), slice.to()) : Span.ALL)
                .reduce(Span::around)
                .stream()
                .toList();
    }

    private List<List<Scan.Split>> slicesOf(Node scan, Span span) {
        List<List<Scan.Split>> all = Objects.requireNonNull(splits.get(scan));
        return all.subList(Math.min(span.from(), all.size()), Math.min(span.to(), all.size()));
    }
}
