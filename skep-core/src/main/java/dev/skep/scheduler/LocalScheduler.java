package dev.skep.scheduler;

import dev.skep.memory.HeapTrimmer;
import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.vector.BatchStream;
import java.util.concurrent.Executor;

/// Runs plans on this machine, each on up to `skep.threads` threads. It needs no closing.
public final class LocalScheduler implements Scheduler {
    private final Executor threads = Workers.newThreads();
    private final HeapTrimmer heap = new HeapTrimmer();

    @Override
    public String name() {
        return "local";
    }

    @Override
    public BatchStream run(Plan plan, Environment environment) {
        return run(plan, environment, Task::run, Long.MAX_VALUE);
    }

    /// @param maxResidentBytes how much of what travels along edges may stay in memory
    BatchStream run(Plan plan, Environment environment, Task.Runner runner, long maxResidentBytes) {
        var run = new PlanRun(plan, environment, threads, heap, maxResidentBytes);
        return run.start(new Execution(plan, run, runner)::runStages);
    }
}
