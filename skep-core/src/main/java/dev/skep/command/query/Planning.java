package dev.skep.command.query;

import dev.skep.analyzer.Analyzer;
import dev.skep.command.CommandContext;
import dev.skep.command.PlanLog;
import dev.skep.operator.Environment;
import dev.skep.operator.Profile;
import dev.skep.plan.Plan;
import dev.skep.planner.Planner;
import dev.skep.vector.BatchStream;
import org.jspecify.annotations.Nullable;

/// One statement's analyzer and planner, which number their columns together.
public final class Planning {
    private final CommandContext context;
    private final Analyzer analyzer;
    private final Planner planner;

    public Planning(CommandContext context) {
        this.context = context;
        analyzer = new Analyzer(context.session(), context.functionContext());
        planner = new Planner(
                analyzer.ids(),
                context.environment(),
                context.functionContext(),
                context.snapshot(),
                plan -> context.scheduler().run(plan, context.environment()),
                context::notice);
    }

    public CommandContext context() {
        return context;
    }

    public Analyzer analyzer() {
        return analyzer;
    }

    public Planner planner() {
        return planner;
    }

    public BatchStream run(Plan plan) {
        return context.plans() == null ? start(plan, context.environment()) : run(plan, new Profile());
    }

    BatchStream run(Plan plan, Profile profile) {
        log(plan, profile);
        return start(plan, context.environment().profiledIn(profile));
    }

    private BatchStream start(Plan plan, Environment environment) {
        return context.session().functions().during(() -> context.scheduler().run(plan, environment));
    }

    void log(Plan plan, @Nullable Profile profile) {
        if (context.plans() instanceof PlanLog log) {
            log.add(() -> planner.explain(plan, profile, false));
        }
    }
}
