package dev.skep.server.console;

import dev.skep.plan.Explanation;
import dev.skep.storage.FileEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A statement's plans as the page draws them. A scan has a number in place of its files, which may be very many.
final class PlanView {
    static final int ANY_SCAN = -1;

    record Plan(List<Stage> stages, long spilledBytes) {}

    record Stage(String distribution, @Nullable String edge, Step root) {}

    /// @param stage the one whose rows it takes, if it takes any
    record Step(
            String name,
            String subject,
            List<String> details,
            Explanation.@Nullable Measures measures,
            @Nullable Integer stage,
            @Nullable Scan scan,
            List<Step> inputs) {}

    record Scan(int number, String table, int files, long bytes) {}

    private final List<Explanation.Source.Files> scans = new ArrayList<>();
    private final List<Plan> plans;

    private PlanView(List<Explanation> explanations) {
        plans = explanations.stream()
                .map(plan -> new Plan(plan.stages().stream().map(this::stage).toList(), plan.spilledBytes()))
                .toList();
    }

    static List<Plan> of(List<Explanation> explanations) {
        return new PlanView(explanations).plans;
    }

    /// The files of `table` that one scan read, or that any did.
    static Set<FileEntry> filesRead(List<Explanation> explanations, TableId table, int scan) {
        List<Explanation.Source.Files> scans = new PlanView(explanations).scans;
        var files = new HashSet<FileEntry>();
        for (int i = 0; i < scans.size(); i++) {
            if ((scan == ANY_SCAN || scan == i) && scans.get(i).table().equals(table.toString())) {
                files.addAll(scans.get(i).files());
            }
        }
        return files;
    }

    private Stage stage(Explanation.Phase stage) {
        return new Stage(stage.distribution(), stage.edge(), step(stage.root()));
    }

    private Step step(Explanation.Step step) {
        return new Step(
                step.name(),
                step.subject(),
                step.details(),
                step.measures(),
                step.source() instanceof Explanation.Source.Earlier(int stage) ? stage : null,
                step.source() instanceof Explanation.Source.Files read ? scan(read) : null,
                step.inputs().stream().map(this::step).toList());
    }

    private Scan scan(Explanation.Source.Files read) {
        scans.add(read);
        return new Scan(
                scans.size() - 1,
                read.table(),
                read.files().size(),
                read.files().stream().mapToLong(FileEntry::length).sum());
    }
}
