package dev.skep.spark.driver;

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
import dev.skep.spark.executor.OpenStage;
import dev.skep.spark.executor.TaskOutput;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Feed;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.Report;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.Storage;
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
    static final OpenStage.Shuffle NO_SHUFFLE = (window, _) -> {
        throw new IllegalStateException("The driver holds no blocks of " + window);
    };

    /// Rows that only one task or a few will read are carried up to this share of the size of a broadcast.
    private static final int BROADCASTS_PER_HANDOVER = 8;
    /// A stage that may stop early starts with no more tasks than this, and each wave is so many times the last.
    private static final int FIRST_WAVE = 8;
    private static final int WAVE_GROWTH = 4;
    private static final int MAX_ROUNDS_PER_WAVE = 4;

    enum Purpose {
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
    private final StageReads reads;
    private final boolean onDriver;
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

    /// A stage that only passes some parts of `source` along another edge.
    static StageLauncher relay(StageOutput source, int from, int to, Edge edge, Outlet.@Nullable Cut cut, Jobs jobs) {
        var stage = new Stage(
                new Node.Input(source.number(), source.stage().root().types()), new Distribution.Scattered(), edge);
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
        this.jobs = jobs;
        reads = new StageReads(stage, outputs, jobs.run());
        onDriver = StageTraits.isLight(stage)
                && stage.filterStages().isEmpty()
                && stage.inputStages().stream().map(outputs::apply).allMatch(StageOutput::isCarried);
        tasks = onDriver
                ? List.of(slices)
                : TaskCutter.cut(slices, reads::weight, jobs.cores(), jobs.setting(SkepSettings.SPARK_TASK_SIZE));
        waveSize = stage.rowsWanted() < Long.MAX_VALUE
                ? Math.min(FIRST_WAVE, jobs.cores())
                : isResult() && shuffles() ? jobs.cores() : tasks.size();
        outlet = outlet(cut);
    }

    private Outlet outlet(Outlet.@Nullable Cut cut) {
        long broadcast = jobs.setting(SkepSettings.SPARK_BROADCAST_SIZE) / Math.min(waveSize, tasks.size());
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
                Math.ceilDiv(2 * Math.max(RangeSample.USUAL_PARTS, jobs.cores()), tasks.size()));
    }

    private boolean isResult() {
        return purpose == Purpose.PLANNED && number == jobs.plan().stages().size() - 1;
    }

    /// A write's manifest goes straight to the driver, so that no loss can have its files written again.
    private boolean shuffles() {
        return !onDriver && purpose != Purpose.FETCH && !(stage.root() instanceof Write);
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
        for (long rows = 0;
                hasMore() && (waves.isEmpty() || rows < stage.rowsWanted());
                rows += waves.getLast().rows()) {
            waves.add(await(launch()));
        }
        return outputOf(waves);
    }

    StageOutput outputOf(List<Wave> waves) {
        return new StageOutput(stage, number, outlet, waves);
    }

    /// Starts the next wave.
    Wave launch() {
        int first = launched;
        launched = (int) Math.min(tasks.size(), (long) first + waveSize);
        waveSize = (int) Math.min((long) waveSize * WAVE_GROWTH, (long) MAX_ROUNDS_PER_WAVE * jobs.cores());
        long workId = ThreadLocalRandom.current().nextLong();
        List<Assignment> assignments = IntStream.range(first, launched)
                .mapToObj(task -> reads.assignment(workId, task, tasks.get(task)))
                .toList();
        var work = new StageWork(
                stage, number, jobs.plan().context(), reads.broadcasts(), reads.filterKeys(), outlet, isProfiled());
        return onDriver ? runOnDriver(work, assignments.getFirst()) : submit(work, assignments);
    }

    private Wave runOnDriver(StageWork work, Assignment assignment) {
        var wave = new Wave(1, new Wave.Hooks(storage(), _ -> {}, _ -> {}, (_, _) -> true));
        try (var open = new OpenStage(work, jobs.run().environment());
                TaskOutput output = open.run(
                        assignment,
                        storage(),
                        NO_SHUFFLE,
                        jobs.run().environment().cancelled(),
                        () -> {})) {
            wave.ranOnDriver(List.of(output.summary()));
        }
        return wave;
    }

    private Wave submit(StageWork work, List<Assignment> assignments) {
        var packing = new Packing(work, assignments, jobs);
        var wave = new Wave(
                assignments.size(),
                new Wave.Hooks(
                        storage(),
                        task -> finishSlices(assignments.get(task).slices().size()),
                        jobs.run().workers()::fail,
                        (first, again) -> interchangeable(first, again, packing)));
        List<Integer> inputs = Stream.of(
                        work.broadcasts().values().stream(),
                        work.filterKeys().values().stream(),
                        assignments.stream().flatMap(task -> task.feeds().values().stream()))
                .flatMap(feeds -> feeds.map(Feed::windows).flatMap(List::stream))
                .map(TaskHost.Window::job)
                .distinct()
                .toList();
        var spec = new Job.Spec(
                "Skep stage " + (number + 1) + " of " + jobs.plan().stages().size(),
                packing.engine(),
                packing.parcel(),
                assignments.stream().map(Wire::write).toList(),
                inputs,
                shuffles()
                        ? outlet.rowPartitions(stage.output())
                                + outlet.keyColumns().size()
                        : 0);
        wave.runsAs(jobs.submit(spec, wave));
        return wave;
    }

    private Storage storage() {
        return jobs.run().environment().storage();
    }

    private void finishSlices(int count) {
        if (purpose == Purpose.PLANNED) {
            jobs.progress().finishSlices(number, count);
        }
    }

    /// A divided edge sends equal rows to the same part, but pieces are cut by the order of the rows.
    private boolean interchangeable(Report first, Report again, Packing packing) {
        long[] pieces = first.channels().get(Wave.ROWS).rows();
        return StageTraits.repeatsRows(
                        stage,
                        packing.calls(),
                        jobs.run().environment().functions(),
                        jobs.plan().context())
                && (outlet.divides(stage.output())
                        || (Arrays.equals(
                                        pieces, again.channels().get(Wave.ROWS).rows())
                                && (pieces.length <= 1 || StageTraits.repeatsOrder(stage))));
    }

    private boolean isProfiled() {
        return purpose == Purpose.PLANNED && jobs.run().environment().profile() != null;
    }

    Wave await(Wave wave) {
        jobs.await(wave);
        if (jobs.run().environment().profile() instanceof Profile profile) {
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
