package dev.skep.benchmark.suite;

import dev.skep.benchmark.engine.Command;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.report.Report;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Measurements;
import dev.skep.benchmark.worker.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// How the time to list and plan a scan, and the memory that its plan holds, grow with the number of files. The files
/// are in a simulated object store that answers at once, so all that is measured is Skep's own work.
public record ListingSuite(Workplace place) implements Suite {
    private static final List<Integer> COUNTS = List.of(10_000, 100_000, 1_000_000);
    private static final int FILES_IN_A_PARTITION = 100;
    /// By name, since it needs the engine's classes and this process has none.
    private static final String WORKER = "dev.skep.benchmark.listing.ListingWorker";

    @Override
    public List<Engine> defaultPeers() {
        return List.of();
    }

    /// As with partitions, time counts as linear if ten times the files take at most fifteen times as long.
    @Override
    public Report run(List<Engine> peers) throws IOException, InterruptedException {
        var outcomes = new LinkedHashMap<String, Outcome>();
        var targets = new ArrayList<Target>();
        for (boolean partitioned : List.of(true, false)) {
            String smaller = null;
            long smallerBytes = 0;
            for (int files : COUNTS) {
                String task =
                        String.format(Locale.ROOT, "%,d files in %s", files, partitioned ? "partitions" : "one folder");
                if (!place.only().matcher(task).find()) {
                    continue;
                }
                Command worker = place.launcher()
                        .withSkep(place.scratch().resolve(files + "-" + partitioned), WORKER)
                        .with(Integer.toString(files), Integer.toString(partitioned ? FILES_IN_A_PARTITION : files));
                worker.run();
                List<List<String>> printed = worker.rows();
                List<Double> seconds =
                        printed.getFirst().stream().map(Double::valueOf).toList();
                long bytes = Long.parseLong(printed.getLast().getFirst());
                outcomes.put(task, Outcome.Timed.of(seconds, List.of()));
                if (smaller != null) {
                    targets.add(new Target.Cost(task, smaller, 15));
                    targets.add(new Target.Heap(task, bytes, smaller, smallerBytes, 11));
                }
                smaller = task;
                smallerBytes = bytes;
            }
        }
        return new Report("Many files", new LinkedHashMap<>(Map.of("skep", new Measurements(outcomes, 0))), targets);
    }
}
