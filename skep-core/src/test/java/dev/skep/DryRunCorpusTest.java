package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.DryRun.Finding;
import dev.skep.catalog.jdbc.SqliteStore;
import dev.skep.error.SkepException;
import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.scheduler.LocalScheduler;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.LocalFiles;
import dev.skep.storage.LocalStorage;
import dev.skep.vector.BatchStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/// Holds dry runs to real ones over the conformance corpus: they refuse the statements that a real run refuses before
/// it starts a plan, and no others. `-Dcase=TEXT` chooses the cases whose paths hold TEXT.
@EnabledIfSystemProperty(named = "skep.shared", matches = ".+")
class DryRunCorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("skep.shared", ""), "conformance");
    private static final Map<String, String> SETTINGS = Map.of("skep.lenient", "true");
    private static final Pattern RECORD =
            Pattern.compile("(?m)^(statement|query|dataset|file) (.*)\\n((?:  .*\\n)*+)(?:----\\n)?");

    private enum Ending {
        SUCCEEDED,
        REFUSED,
        FAILED_RUNNING
    }

    private record Step(String kind, String header, String sql) {}

    private final Map<String, Integer> tally = new TreeMap<>();
    private final List<String> disagreements = new ArrayList<>();

    @Test
    void agreesWithRealRuns(@TempDir Path scratch) throws IOException {
        try (Stream<Path> all = Files.walk(CORPUS.resolve("cases"))) {
            for (Path file : all.filter(path -> path.toString().endsWith(".test"))
                    .filter(path -> path.toString().contains(System.getProperty("case", "")))
                    .sorted()
                    .toList()) {
                Path folder = Files.createTempDirectory(scratch, "case");
                compare(file, folder);
                new LocalStorage().delete(folder.toString());
            }
        }
        System.out.println("Dry runs against real ones: " + tally);
        assertThat(String.join("\n", disagreements)).isEmpty();
    }

    private void compare(Path file, Path folder) throws IOException {
        List<Step> steps = steps(file);
        List<Finding> findings = dryRun(steps, folder.resolve("dry"));
        // Where the corpus expects no error and the dry run finds none, a real run has nothing to add.
        boolean clean = findings.stream().allMatch(Finding.Sound.class::isInstance)
                && steps.stream().noneMatch(step -> step.header().equals("error"));
        var errors = new TreeMap<Integer, String>();
        List<Ending> endings = clean
                ? steps.stream().map(_ -> Ending.SUCCEEDED).toList()
                : realRun(steps, folder.resolve("real"), errors);
        boolean tableRefused = false;
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).kind().equals("file")) {
                continue;
            }
            Finding finding = findings.get(i);
            Ending ending = endings.get(i);
            tally.merge(ending + "/" + finding.getClass().getSimpleName(), 1, Integer::sum);
            // A real run has no stand-in for a table that was refused.
            boolean missed = finding instanceof Finding.Sound
                    && ending == Ending.REFUSED
                    && !(tableRefused && errors.get(i).startsWith("Table not found"));
            tableRefused |=
                    finding instanceof Finding.Refused && steps.get(i).sql().matches("(?is)\\s*create\\b.*");
            if (missed || (finding instanceof Finding.Refused && ending == Ending.SUCCEEDED)) {
                disagreements.add(
                        file.getFileName() + ": " + steps.get(i).sql().strip().replaceAll("\\s+", " ") + "\n    "
                                + (missed ? "missed: " + errors.get(i) : finding));
            }
        }
    }

    private static List<Step> steps(Path file) throws IOException {
        var steps = new ArrayList<Step>();
        var record = RECORD.matcher(Files.readString(file));
        while (record.find()) {
            if (record.group(1).equals("dataset")) {
                steps.addAll(steps(CORPUS.resolve("datasets/" + record.group(2) + ".test")));
            } else {
                steps.add(new Step(record.group(1), record.group(2), record.group(3)));
            }
        }
        return steps;
    }

    private static List<Finding> dryRun(List<Step> steps, Path folder) {
        var findings = new ArrayList<Finding>();
        try (DryRun run = DryRun.open(folder.resolve("warehouse").toString(), SETTINGS)) {
            run.session().run("dfs -mkdir " + folder.resolve("tmp"));
            for (Step step : steps) {
                var own = new ArrayList<Finding>();
                run.check(sql(step, folder), null, own::add);
                findings.add(own.getLast());
            }
        }
        assertThat(folder).doesNotExist();
        return findings;
    }

    private static List<Ending> realRun(List<Step> steps, Path folder, Map<Integer, String> errors) throws IOException {
        Files.createDirectories(folder.resolve("tmp"));
        String root = folder.resolve("warehouse").toString();
        var scheduler = new NotingScheduler();
        var foundation = new Foundation(
                root, real -> real, _ -> SqliteStore.inMemory(folder, root), LocalFiles.OF_PROCESS, scheduler);
        var endings = new ArrayList<Ending>();
        try (var warehouse = new Warehouse(SETTINGS, _ -> foundation);
                Session session = warehouse.session()) {
            for (Step step : steps) {
                scheduler.started = false;
                try {
                    session.run(sql(step, folder));
                    endings.add(Ending.SUCCEEDED);
                } catch (SkepException e) {
                    errors.put(endings.size(), e.getMessage());
                    endings.add(scheduler.started ? Ending.FAILED_RUNNING : Ending.REFUSED);
                }
            }
        }
        return endings;
    }

    /// What the corpus's runner does to files is said with `dfs`, so that a dry run can follow it.
    private static String sql(Step step, Path folder) {
        String sql = !step.kind().equals("file")
                ? step.sql()
                : "dfs "
                        + step.header()
                                .replaceFirst("^mkdir", "-mkdir -p")
                                .replaceFirst("^touch", "-touch")
                                .replaceFirst("^remove", "-rm -r -f")
                                .replaceFirst("^copy", "-cp -f");
        return sql.replace("${tmp}", folder.resolve("tmp").toString())
                .replace("${data}", CORPUS.resolve("data").toString());
    }

    private static final class NotingScheduler implements Scheduler {
        private final Scheduler local = new LocalScheduler();
        private volatile boolean started;

        @Override
        public String name() {
            return local.name();
        }

        @Override
        public BatchStream run(Plan plan, Environment environment) {
            started = true;
            return local.run(plan, environment);
        }
    }
}
