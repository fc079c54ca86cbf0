package dev.skep.scheduler;

import dev.skep.operator.Environment;
import dev.skep.plan.Plan;
import dev.skep.vector.BatchStream;

/// Runs plans. Thread-safe. Others than the local one are found by `ServiceLoader`, and chosen with `skep.engine`.
public interface Scheduler {
    /// What `skep.engine` calls it.
    String name();

    /// Starts `plan` and streams its result. Failures come from the stream, as `SkepException`s. When the stream's
    /// `close` returns, no task is running and nothing is held.
    BatchStream run(Plan plan, Environment environment);
}
