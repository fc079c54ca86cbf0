package dev.skep.sandbox;

import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.scheduler.Scheduler;
import dev.skep.vector.BatchStream;

/// Runs nothing: every plan gives no rows, and every write no files.
public final class IdleScheduler implements Scheduler {
    @Override
    public String name() {
        return "idle";
    }

    @Override
    public BatchStream run(Plan plan, Environment environment) {
        return () -> null;
    }
}
