package dev.skep;

import dev.skep.command.PlanLog;
import dev.skep.operator.Progress;
import dev.skep.plan.Explanation;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Lets other threads follow and stop one statement, from before it starts until its result is closed.
public final class Watch {
    private final BooleanSupplier cancelled;
    private volatile Progress progress = new Progress();
    private volatile @Nullable PlanLog plans;

    /// @param cancelled asked often, from any thread: whether to stop the statement
    public Watch(BooleanSupplier cancelled) {
        this.cancelled = cancelled;
    }

    /// How much of its work the statement has done, from 0 to 1. It starts again if the statement has to.
    public double progress() {
        return progress.state().fraction();
    }

    /// The same in detail: which stage is running, and how many of its slices are done.
    public Progress.State stage() {
        return progress.state();
    }

    /// Has the statement measure its plans as EXPLAIN ANALYZE would, for [#plans]. Call it before the statement
    /// starts.
    public void measurePlans() {
        plans = new PlanLog();
    }

    /// The plans that the statement ran or explained: usually one. Ask once its rows have been read.
    public List<Explanation> plans() {
        return plans instanceof PlanLog log ? log.plans() : List.of();
    }

    /// Forgets the plans of an earlier statement or attempt.
    @Nullable
    PlanLog startPlans() {
        if (plans != null) {
            measurePlans();
        }
        return plans;
    }

    public boolean isCancelled() {
        return cancelled.getAsBoolean();
    }

    void follow(Progress source) {
        progress = source;
    }
}
