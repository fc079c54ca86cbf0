package dev.skep.scheduler;

import dev.skep.operator.Pipeline;
import dev.skep.operator.Slice;
import dev.skep.plan.Distribution;
import dev.skep.plan.Node;
import dev.skep.plan.Plan;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/// Cuts a stage's work into slices, once its inputs are complete.
public final class Slicer {
    /// Neighbouring parts run as one until they hold this many rows: fewer would not repay building a pipeline.
    private static final int MIN_ROWS = 1 << 13;

    private Slicer() {}

    /// @param rowsByPart of an earlier stage, by its position in the plan
    public static List<Slice> slices(Plan plan, Stage stage, IntFunction<long[]> rowsByPart) {
        var slices = new ArrayList<Slice>();
        switch (stage.distribution()) {
            case Distribution.Single _ -> slices.add(Slice.EVERYTHING);
            case Distribution.Scattered _ -> {
                List<Node> leaves = Pipeline.leaves(stage.root());
                for (int leaf = 0; leaf < leaves.size(); leaf++) {
                    int count = sliceCount(leaves.get(leaf), rowsByPart);
                    for (int i = 0; i < count; i++) {
                        slices.add(new Slice(slices.size(), leaf, i, i + 1));
                    }
                }
            }
            case Distribution.Bucketed bucketed -> {
                for (int i = 0; i < bucketed.count(); i++) {
                    slices.add(new Slice(i, Slice.EVERY_LEAF, i, i + 1));
                }
            }
            case Distribution.Partitioned _ -> {
                long[] rows = rowsOfAllInputs(plan, stage, rowsByPart);
                long rowsInSlice = 0;
                for (int part = 0, from = 0; part < rows.length; part++) {
                    rowsInSlice += rows[part];
                    if (rowsInSlice >= MIN_ROWS || part == rows.length - 1) {
                        slices.add(new Slice(slices.size(), Slice.EVERY_LEAF, from, part + 1));
                        from = part + 1;
                        rowsInSlice = 0;
                    }
                }
            }
        }
        return slices;
    }

    private static int sliceCount(Node leaf, IntFunction<long[]> rowsByPart) {
        return switch (leaf) {
            case Scan scan -> scan.slices().size();
            case Node.Input input -> rowsByPart.apply(input.stage()).length;
            default -> 1;
        };
    }

    private static long[] rowsOfAllInputs(Plan plan, Stage stage, IntFunction<long[]> rowsByPart) {
        var rows = new long[1];
        for (int source : stage.inputStages()) {
            long[] parts = plan.stages().get(source).isBroadcast() ? new long[0] : rowsByPart.apply(source);
            rows = Arrays.copyOf(rows, Math.max(rows.length, parts.length));
            for (int part = 0; part < parts.length; part++) {
                rows[part] += parts[part];
            }
        }
        return rows;
    }
}
