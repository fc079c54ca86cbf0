package dev.skep.spark;

import dev.skep.memory.HeapTrimmer;
import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.scheduler.LocalScheduler;
import dev.skep.scheduler.PlanRun;
import dev.skep.scheduler.Scheduler;
import dev.skep.scheduler.Workers;
import dev.skep.spark.driver.SparkExecution;
import dev.skep.spark.driver.StageTraits;
import dev.skep.vector.BatchStream;
import java.util.concurrent.Executor;

/// `skep.engine=spark`: Spark schedules, shuffles and retries tasks that run Skep's own operators.
public final class SparkScheduler implements Scheduler {
    private final Executor threads = Workers.newThreads();
    private final HeapTrimmer heap = new HeapTrimmer();
    private final Scheduler local = new LocalScheduler();

    @Override
    public String name() {
        return "spark";
    }

    @Override
    public BatchStream run(Plan plan, Environment environment) {
        if (plan.stages().stream().allMatch(StageTraits::isLight)) {
            return local.run(plan, environment);
        }
        var run = new PlanRun(plan, environment, threads, heap, Long.MAX_VALUE);
        return run.start(() -> SparkExecution.run(plan, run, threads));
    }
}
