package dev.skep.planner.explain;

import dev.skep.plan.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Prints each stage in the order in which they run, with its nodes from the last to the first.
public final class PlanPrinter {
    private static final String INDENT = "  ";

    private PlanPrinter() {}

    public static List<String> lines(Explanation plan) {
        var lines = new ArrayList<String>();
        int number = 1;
        for (Explanation.Phase stage : plan.stages()) {
            lines.add("Stage " + number++ + ": " + stage.distribution()
                    + (stage.edge() == null ? "" : ", then " + stage.edge()));
            print(stage.root(), INDENT, lines);
        }
        if (plan.spilledBytes() > 0) {
            lines.add("Spilled to disk: " + size(plan.spilledBytes()));
        }
        return lines;
    }

    private static void print(Explanation.Step step, String indent, List<String> lines) {
        lines.add(indent
                + step.name()
                + (step.subject().isEmpty() ? "" : " " + step.subject())
                + (step.measures() instanceof Explanation.Measures measures ? measured(measures) : ""));
        step.details().forEach(detail -> lines.add(indent + INDENT + detail));
        step.inputs().forEach(input -> print(input, indent + INDENT, lines));
    }

    private static String measured(Explanation.Measures measures) {
        return String.format(
                Locale.ROOT,
                "  [%d rows, %.1f ms%s]",
                measures.rows(),
                measures.nanos() / 1e6,
                measures.peakBytes() == 0 ? "" : ", " + size(measures.peakBytes()));
    }

    private static String size(long bytes) {
        return bytes < 10 << 20 ? Math.ceilDiv(bytes, 1 << 10) + " kB" : (bytes >> 20) + " MB";
    }
}
