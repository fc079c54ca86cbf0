package dev.skep.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// A tree of nodes that runs without exchanging rows, once for each slice of its input, and the edge that its rows
/// leave by.
/// Several later stages may read one stage's rows.
public record Stage(Node root, Distribution distribution, Edge output) implements Serializable {
    /// The stages whose rows this one reads.
    public Set<Integer> inputStages() {
        var stages = new TreeSet<Integer>();
        for (Node node : nodes()) {
            if (node instanceof Node.Input input) {
                stages.add(input.stage());
            }
        }
        return stages;
    }

    /// The stages that its run-time filters come from.
    public Set<Integer> filterStages() {
        var stages = new TreeSet<Integer>();
        for (Node node : nodes()) {
            if (node instanceof Scan scan) {
                scan.runtimeFilters().forEach(filter -> stages.add(filter.stage()));
            }
        }
        return stages;
    }

    /// The stages that must have run before this one.
    public Set<Integer> neededStages() {
        Set<Integer> stages = inputStages();
        stages.addAll(filterStages());
        return stages;
    }

    public boolean isBroadcast() {
        return output instanceof Edge.Broadcast;
    }

    /// Once the first slices have given this many rows, the others need not run.
    public long rowsWanted() {
        return output instanceof Edge.Gather(long limit) ? limit : Long.MAX_VALUE;
    }

    /// Level by level, from the root.
    public List<Node> nodes() {
        var nodes = new ArrayList<>(List.of(root));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).inputs());
        }
        return nodes;
    }
}
