package dev.skep.spark.driver;

import dev.skep.operator.Environment;
import dev.skep.operator.Profile;
import dev.skep.operator.Slice;
import dev.skep.plan.Distribution;
import dev.skep.plan.Edge;
import dev.skep.plan.Node;
import dev.skep.plan.Plan;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import dev.skep.plan.Write;
import dev.skep.scheduler.RangeSample;
import dev.skep.scheduler.Slicer;
import dev.skep.setting.SkepSettings;
import dev.skep.spark.bridge.Job;
import dev.skep.spark.bridge.TaskHost;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.Report;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Cuts one stage into tasks, once its inputs are complete, and launches them in waves. For one thread.
final class StageLauncher {
    /// The driver hands on other rows than broadcasts and results, or works on them, up to this share of a
    /// broadcast.
    private static final int BROADCASTS_PER_HANDOVER = 8;
    /// A stage that may stop early starts with no more tasks than this, and each wave is so many times the last.
    private static final int FIRST_WAVE = 8;

    private static final int WAVE_GROWTH = 4;
    private static final int MAX_ROUNDS_PER_WAVE = 4;

    private enum Purpose {
        /// One of the plan's own stages.
        PLANNED,
        /// Divides what a range edge has collected.
        DIVIDE,
        /// Brings some pieces of a result to the driver.
        FETCH
    }

    private final Stage stage;
    private final int number;
    private final Purpose purpose;
    private final Jobs jobs;
    private final Environment environment;
    private final StageReads reads;
    private final List<Slice> slices;
    private final List<List<Slice>> tasks;
    private final Outlet outlet;
    private int launched;
    private int waveSize;

    static StageLauncher of(Plan plan, int number, IntFunction<StageOutput> outputs, Jobs jobs) {
        Stage stage = plan.stages().get(number);
        List<Slice> slices =
                Slicer.slices(plan, stage, source -> outputs.apply(source).rowsByPart());
        jobs.progress().startStage(number, slices.size());
        return new StageLauncher(stage, number, Purpose.PLANNED, slices, outputs, null, jobs);
    }

    /// A stage that only passes some parts of `source` along another edge: a range edge with its `cut`, or else the
    /// way to the driver.
    static StageLauncher relay(StageOutput source, int from, int to, Outlet.@Nullable Cut cut, Jobs jobs) {
        var stage = new Stage(
                new Node.Input(source.number(), source.stage().root().types()),
                new Distribution.Scattered(),
                cut == null ? Edge.Gather.ALL : source.stage().output());
        List<Slice> slices = IntStream.range(from, to)
                .mapToObj(part -> new Slice(part, 0, part, part + 1))
                .toList();
        return new StageLauncher(
                stage, source.number(), cut == null ? Purpose.FETCH : Purpose.DIVIDE, slices, _ -> source, cut, jobs);
    }

    private StageLauncher(
            Stage stage,
            int number,
            Purpose purpose,
            List<Slice> slices,
            IntFunction<StageOutput> outputs,
            Outlet.@Nullable Cut cut,
            Jobs jobs) {
        this.stage = stage;
        this.number = number;
        this.purpose = purpose;
        this.slices = slices;
        this.jobs = jobs;
        environment = jobs.run().environment();
        reads = new StageReads(stage, outputs, jobs.run());
        tasks = TaskCutter.cut(slices, reads::weight, jobs.cores(), jobs.setting(SkepSettings.SPARK_TASK_SIZE));
        waveSize = stage.rowsWanted() < Long.MAX_VALUE
                ? Math.min(FIRST_WAVE, jobs.cores())
                : isResult() && shuffles() ? jobs.cores() : tasks.size();
        outlet = outlet(cut, Math.min(waveSize, tasks.size()));
    }

    private Outlet outlet(Outlet.@Nullable Cut cut, int tasksAtOnce) {
        long broadcast = jobs.setting(SkepSettings.SPARK_BROADCAST_SIZE) / tasksAtOnce;
        long rows = stage.isBroadcast() || isResult() ? broadcast : broadcast / BROADCASTS_PER_HANDOVER;
        List<Integer> keyColumns = purpose != Purpose.PLANNED
                ? List.of()
                : jobs.plan().stages().stream()
                        .flatMap(reader -> reader.nodes().stream())
                        .flatMap(node -> node instanceof Scan scan ? scan.runtimeFilters().stream() : Stream.empty())
                        .filter(filter -> filter.stage() == number)
                        .map(Scan.RuntimeFilter::stageColumn)
                        .distinct()
                        .toList();
        return new Outlet(
                jobs.hashParts(),
                cut,
                keyColumns,
                shuffles() ? rows : Long.MAX_VALUE,
                shuffles() ? broadcast : Long.MAX_VALUE,
                Math.ceilDiv(2 * Math.max(RangeSample.USUAL_PARTS, jobs.cores()), tasksAtOnce));
    }

    private boolean isResult() {
        return purpose == Purpose.PLANNED && number == jobs.plan().stages().size() - 1;
    }

    /// A write's manifest goes straight to the driver, so that no loss can have its files written again.
    private boolean shuffles() {
        return purpose != Purpose.FETCH && !(stage.root() instanceof Write);
    }

    Stage stage() {
        return stage;
    }

    boolean hasMore() {
        return launched < tasks.size();
    }

    /// Runs as many of its tasks as give the rows that are wanted.
    StageOutput runAll() {
        var waves = new ArrayList<Wave>();
        long rows = 0;
        do {
            waves.add(await(launch()));
            rows += waves.getLast().rows();
        } while (hasMore() && rows < stage.rowsWanted());
        return outputOf(waves);
    }

    StageOutput outputOf(List<Wave> waves) {
        return new StageOutput(stage, number, outlet, waves);
    }

    /// Starts the next wave.
    Wave launch() {
        if (launched == 0 && tryOnDriver() instanceof Report report) {
            launched = tasks.size();
            return Wave.ranOnDriver(report, environment.storage());
        }
        int first = launched;
        launched = (int) Math.min(tasks.size(), (long) first + waveSize);
        waveSize = (int) Math.min((long) waveSize * WAVE_GROWTH, (long) MAX_ROUNDS_PER_WAVE * jobs.cores());
        long workId = ThreadLocalRandom.current().nextLong();
        return submit(IntStream.range(first, launched)
                .mapToObj(task -> reads.assignment(workId, task, tasks.get(task)))
                .toList());
    }

    private @Nullable Report tryOnDriver() {
        long most = jobs.setting(SkepSettings.SPARK_BROADCAST_SIZE) / BROADCASTS_PER_HANDOVER;
        if (!DriverTrial.admits(stage)
                || slices.stream().mapToLong(reads::weight).sum() >= most) {
            return null;
        }
        Assignment whole = reads.assignment(0, 0, slices);
        return shuffledInputs(List.of(whole)).isEmpty()
                ? DriverTrial.run(work(outlet(outlet.cut(), 1)), whole, environment)
                : null;
    }

    private StageWork work(Outlet to) {
        boolean profiled = purpose == Purpose.PLANNED && environment.profile() != null;
        return new StageWork(
                stage, number, jobs.plan().context(), reads.broadcasts(), reads.filterKeys(), to, profiled);
    }

    /// The jobs whose blocks these tasks must fetch.
    private List<Integer> shuffledInputs(List<Assignment> assignments) {
        return Stream.concat(
                        Stream.of(reads.broadcasts(), reads.filterKeys()),
                        assignments.stream().map(Assignment::feeds))
                .flatMap(feeds -> feeds.values().stream())
                .flatMap(feed -> feed.windows().stream())
                .map(TaskHost.Window::job)
                .distinct()
                .toList();
    }

    private Wave submit(List<Assignment> assignments) {
        var packing = new Packing(work(outlet), assignments, jobs);
        var wave = new Wave(
                assignments.size(),
                new Wave.Hooks(
                        environment.storage(),
                        task -> finishSlices(assignments.get(task).slices().size()),
                        jobs.run().workers()::fail,
                        (first, again) -> interchangeable(first, again, packing)));
        var spec = new Job.Spec(
                "Skep stage " + (number + 1) + " of " + jobs.plan().stages().size(),
                packing.engine(),
                packing.parcel(),
                assignments.stream().map(Wire::write).toList(),
                shuffledInputs(assignments),
                shuffles()
                        ? outlet.rowPartitions(stage.output())
                                + outlet.keyColumns().size()
                        : 0);
        wave.runsAs(jobs.submit(spec, wave));
        return wave;
    }

    private void finishSlices(int count) {
        if (purpose == Purpose.PLANNED) {
            jobs.progress().finishSlices(number, count);
        }
    }

    /// A divided edge sends equal rows to the same part, and a broadcast is read whole. Other pieces are cut by the
    /// order of the rows.
    private boolean interchangeable(Report first, Report again, Packing packing) {
        long[] pieces = first.channels().get(Wave.ROWS).rows();
        return StageTraits.repeatsRows(
                        stage,
                        packing.calls(),
                        environment.functions(),
                        jobs.plan().context())
                && (outlet.divides(stage.output())
                        || stage.isBroadcast()
                        || (Arrays.equals(
                                        pieces, again.channels().get(Wave.ROWS).rows())
                                && (pieces.length <= 1 || StageTraits.repeatsOrder(stage))));
    }

    Wave await(Wave wave) {
        jobs.await(wave);
        if (environment.profile() instanceof Profile profile) {
            List<Node> nodes = stage.nodes();
            for (Report report : wave.reports()) {
                profile.spilledBytes().add(report.spilledBytes());
                for (int i = 0; i < report.counters().size(); i++) {
                    profile.of(nodes.get(i)).add(report.counters().get(i));
                }
            }
        }
        return wave;
    }
}
