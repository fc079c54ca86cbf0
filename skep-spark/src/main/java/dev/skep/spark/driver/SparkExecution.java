package dev.skep.spark.driver;

import dev.skep.plan.Edge;
import dev.skep.plan.Plan;
import dev.skep.plan.Stage;
import dev.skep.scheduler.PlanRun;
import dev.skep.spark.application.Application;
import dev.skep.spark.application.Applications;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReferenceArray;

/// Runs a plan on Spark. A stage starts as soon as those that it needs have ended, so that one's wait for Spark
/// overlaps another's work.
public final class SparkExecution {
    private final Plan plan;
    private final PlanRun run;
    private final Jobs jobs;
    private final AtomicReferenceArray<StageOutput> outputs;

    private SparkExecution(Plan plan, PlanRun run, Jobs jobs) {
        this.plan = plan;
        this.run = run;
        this.jobs = jobs;
        outputs = new AtomicReferenceArray<>(plan.stages().size());
    }

    /// Returns once the result has been delivered or the run has failed, and no task is left.
    public static void run(Plan plan, PlanRun run, Executor threads) {
        Application application = Applications.OF_JVM.acquire(plan.context().settings());
        try (var jobs = new Jobs(plan, run, application)) {
            // Guarded here, so that what closing meets cannot hide the first failure.
            run.workers().guard(() -> {
                jobs.awaitStart();
                new SparkExecution(plan, run, jobs).runStages(threads);
            });
        } finally {
            Applications.OF_JVM.release(application, plan.context().settings());
        }
    }

    private void runStages(Executor threads) {
        List<CompletableFuture<Void>> ends = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            int number = ends.size();
            ends.add(allOf(stage.neededStages().stream().map(ends::get).toList())
                    .thenRunAsync(() -> run.workers().guard(() -> runStage(number)), threads));
        }
        allOf(ends).join();
    }

    private static CompletableFuture<Void> allOf(List<CompletableFuture<Void>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
    }

    private void runStage(int number) {
        jobs.checkCancelled();
        Stage stage = plan.stages().get(number);
        var launcher = StageLauncher.of(plan, number, outputs::get, jobs);
        if (number == plan.stages().size() - 1) {
            new ResultDelivery(launcher, jobs).deliver();
        } else {
            StageOutput output = launcher.runAll();
            outputs.set(number, stage.output() instanceof Edge.Range ? RangeDivision.divide(output, jobs) : output);
        }
        jobs.progress().endStage(number);
    }
}
