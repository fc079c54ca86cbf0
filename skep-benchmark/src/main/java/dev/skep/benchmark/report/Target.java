package dev.skep.benchmark.report;

import java.util.List;

/// What Skep is held to. Contenders and tasks are named as in the [Results].
public sealed interface Target {
    /// Over `tasks`, `ours` is `mean` times as fast as `theirs` as a geometric mean, and `least` times in each.
    record Speed(String title, String ours, String theirs, List<String> tasks, double mean, double least)
            implements Target {}

    /// In Skep, `task` takes at most `most` times as long as `baseline`.
    record Cost(String task, String baseline, double most) implements Target {}

    /// `task` holds at most `most` times the heap that `baseline` does.
    record Heap(String task, long bytes, String baseline, long baselineBytes, double most) implements Target {}

    /// The contender's process stays under so many bytes resident.
    record Memory(String contender, long bytes) implements Target {}
}
