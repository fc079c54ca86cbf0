package dev.skep.cloud;

import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.scheduler.LocalScheduler;
import dev.skep.scheduler.Scheduler;
import dev.skep.vector.BatchStream;

/// Runs every task to its end twice and keeps the second result, as a cluster does when it loses the first.
public final class TwiceScheduler implements Scheduler {
    private final Scheduler local = new LocalScheduler();

    @Override
    public String name() {
        return "twice";
    }

    @Override
    public BatchStream run(Plan plan, Environment environment) {
        try (BatchStream lost = local.run(plan, environment)) {
            while (lost.next() != null) {
                // Only its files matter.
            }
        }
        return local.run(plan, environment);
    }
}
