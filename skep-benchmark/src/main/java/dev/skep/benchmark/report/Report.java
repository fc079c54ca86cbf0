package dev.skep.benchmark.report;

import static dev.skep.benchmark.report.Figures.megabytes;
import static dev.skep.benchmark.report.Figures.times;

import dev.skep.benchmark.worker.Measurements;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/// One suite's results, held against its targets. A target whose contenders or tasks did not run is passed over.
public final class Report {
    private final String title;
    private final Results results;
    private final List<Target> targets;

    /// @param contenders what each one measured, by name, with Skep first
    public Report(String title, SequencedMap<String, Measurements> contenders, List<Target> targets) {
        this.title = title;
        this.results = new Results(contenders);
        this.targets = targets;
    }

    public Report withoutTargets() {
        return new Report(title, results.contenders(), List.of());
    }

    /// Each task that failed, and each answer that differs from Skep's.
    public List<String> problems() {
        return results.problems();
    }

    public String markdown() {
        var lines = new ArrayList<>(List.of("## " + title, ""));
        lines.addAll(new TimeTable(results).lines());
        lines.add("");
        List<String> problems = problems();
        problems.forEach(problem -> lines.add("- WRONG: " + problem));
        if (problems.isEmpty() && results.contenders().size() > 1) {
            lines.add("- All answers agree.");
        }
        targets.forEach(target -> verdict(target).ifPresent(verdict -> lines.add("- " + verdict)));
        return String.join("\n", lines) + "\n";
    }

    /// The targets that compare Skep with a peer.
    public List<Bar> bars() {
        return targets.stream()
                .flatMap(target -> target instanceof Target.Speed speed
                                && !speed.theirs().equals(results.skep())
                        ? results
                                .speedUp(speed.ours(), speed.theirs(), speed.tasks())
                                .map(ratio -> new Bar(speed.title() + " (" + speed.theirs() + ")", ratio, speed.mean()))
                                .stream()
                        : Stream.empty())
                .toList();
    }

    private Optional<String> verdict(Target target) {
        return switch (target) {
            case Target.Speed speed ->
                results.contenders().keySet().containsAll(List.of(speed.ours(), speed.theirs()))
                                && results.tasks().containsAll(speed.tasks())
                        ? Optional.of(verdict(speed))
                        : Optional.empty();
            case Target.Cost(String task, String baseline, double most) ->
                results.timed(results.skep(), task)
                        .flatMap(timed ->
                                results.timed(results.skep(), baseline).map(base -> timed.seconds() / base.seconds()))
                        .map(ratio -> "%s: %s takes %s the time of %s (target: at most %s)."
                                .formatted(met(ratio <= most), task, times(ratio), baseline, times(most)));
            case Target.Heap heap ->
                Optional.of("%s: %s hold %s of heap, and %s %s (target: at most %s as much)."
                        .formatted(
                                met(heap.bytes() <= heap.most() * heap.baselineBytes()),
                                heap.task(),
                                megabytes(heap.bytes()),
                                heap.baseline(),
                                megabytes(heap.baselineBytes()),
                                times(heap.most())));
            case Target.Memory(String contender, long limit) ->
                Optional.ofNullable(results.contenders().get(contender))
                        .map(Measurements::peakResidentBytes)
                        .filter(peak -> peak > 0)
                        .map(peak -> "%s: %s peaks at %s resident (target: under %s)."
                                .formatted(met(peak < limit), contender, megabytes(peak), megabytes(limit)));
        };
    }

    private String verdict(Target.Speed target) {
        double least = Double.MAX_VALUE;
        for (String task : target.tasks()) {
            Optional<Double> ratio = results.speedUp(target.ours(), target.theirs(), List.of(task));
            if (ratio.isEmpty()) {
                return "%s: %s: %s has no agreed answer.".formatted(met(false), target.title(), task);
            }
            least = Math.min(least, ratio.get());
        }
        double mean =
                results.speedUp(target.ours(), target.theirs(), target.tasks()).orElseThrow();
        return "%s: %s: %s has %s the speed of %s (target: %s), and %s at worst%s."
                .formatted(
                        met(mean >= target.mean() && least >= target.least()),
                        target.title(),
                        target.ours(),
                        times(mean),
                        target.theirs(),
                        times(target.mean()),
                        times(least),
                        target.least() > 0 ? " (target: " + times(target.least()) + ")" : "");
    }

    private static String met(boolean met) {
        return met ? "MET" : "MISSED";
    }
}
