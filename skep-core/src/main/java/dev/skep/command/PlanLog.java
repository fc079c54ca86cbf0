package dev.skep.command;

import dev.skep.plan.Explanation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/// The plans that one statement has run or explained, for whoever watches it.
public final class PlanLog {
    private final List<Supplier<Explanation>> plans = new CopyOnWriteArrayList<>();

    /// @param plan asked later, since a plan's measures grow for as long as it runs
    public void add(Supplier<Explanation> plan) {
        plans.add(plan);
    }

    public List<Explanation> plans() {
        return plans.stream().map(Supplier::get).toList();
    }
}
