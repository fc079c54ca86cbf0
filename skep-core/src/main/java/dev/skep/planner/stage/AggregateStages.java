package dev.skep.planner.stage;

import dev.skep.plan.Aggregate;
import dev.skep.plan.Expr;
import dev.skep.plan.Expr.Ref;
import dev.skep.plan.logical.Exprs;
import dev.skep.plan.logical.Lists;
import dev.skep.plan.logical.Rel;
import dev.skep.planner.Optimization;
import dev.skep.planner.PlanningContext;
import dev.skep.planner.expression.Positions;
import dev.skep.planner.rewrite.Rels;
import dev.skep.planner.scan.JoinFilter;
import dev.skep.type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Lays out an aggregate: in place where each group's rows are already together, and otherwise as a partial step, an
/// edge and a final step.
final class AggregateStages {
    private final StageBuilder builder;
    private final PlanningContext context;

    /// Rows that have a column for each call's filter, and the calls on them.
    private record Prepared(Fragment rows, List<Aggregate.Call> calls) {}

    /// Rows of keys and then states, and the calls that made them.
    private record States(Fragment rows, List<Aggregate.Call> calls) {}

    AggregateStages(StageBuilder builder) {
        this.builder = builder;
        context = builder.context;
    }

    Fragment build(Rel.Aggregate aggregate, List<JoinFilter> joinFilters) {
        if (context.uses(Optimization.SHARED_GROUPING_SETS) && hasLargeCopies(aggregate)) {
            return finish(aggregate, earlyStates(aggregate, joinFilters));
        }
        List<Ref> keys = aggregate.keys();
        Prepared input = prepare(aggregate, builder.aggregated(aggregate, joinFilters));
        double bytes = builder.estimator.mostBytes(aggregate, aggregate.outputs());
        Fragment together = context.uses(Optimization.PARTIAL_AGGREGATION)
                ? builder.stages.togetherInPlace(input.rows, keys, bytes)
                : builder.stages.together(input.rows, keys, bytes);
        if (together == null) {
            return finish(aggregate, partial(input, keys));
        }
        if (builder.stages.grouped(together, keys, bytes) instanceof Fragment grouped) {
            List<Integer> keyPositions = grouped.positions().of(keys);
            return grouped.then(
                            node -> new Aggregate(node, Aggregate.Step.WHOLE, keyPositions, input.calls, true),
                            aggregate.outputs())
                    .inOrder(grouped.order().stream()
                            .takeWhile(key -> keys.contains(key.column()))
                            .toList());
        }
        Fragment groups = step(together, Aggregate.Step.WHOLE, keys, input.calls, aggregate.outputs());
        // Hive's one reducer gives the groups of a small input in order, and people have come to expect that.
        return groups.isSingle() && builder.isTiny(aggregate, groups) && isOrderable(keys)
                ? groups.sortGrouped(keys, List.of())
                : groups;
    }

    private Prepared prepare(Rel.Aggregate aggregate, Fragment rows) {
        var computed = new LinkedHashMap<Ref, Expr>();
        var filters = new HashMap<Expr, Ref>();
        for (Rel.AggregateCall call : aggregate.calls()) {
            if (call.filter() instanceof Expr filter && !filter.equals(Exprs.TRUE)) {
                filters.computeIfAbsent(filter, _ -> Rels.columnFor(filter, computed, context.ids()));
            }
        }
        Fragment input = rows.compute(computed);
        Positions positions = input.positions();
        return new Prepared(
                input,
                Lists.map(
                        aggregate.calls(),
                        call -> new Aggregate.Call(
                                call.function(),
                                positions.resolve(call.arguments()),
                                filters.get(call.filter()) instanceof Ref filter ? positions.of(filter) : -1,
                                context.calls()
                                        .aggregate(call.function(), call.arguments())
                                        .stateType(),
                                call.result().type())));
    }

    private States partial(Prepared input, List<Ref> keys) {
        List<Ref> states = Lists.map(input.calls, call -> context.ids().next(call.function(), call.stateType()));
        return new States(
                step(input.rows, Aggregate.Step.PARTIAL, keys, input.calls, Lists.concat(keys, states)), input.calls);
    }

    private Fragment finish(Rel.Aggregate aggregate, States states) {
        List<Ref> keys = aggregate.keys();
        Fragment met = keys.isEmpty()
                ? builder.stages.gather(states.rows)
                : builder.stages.hash(states.rows, keys, Stages.NEXT);
        return step(met, Aggregate.Step.FINAL, keys, states.calls, aggregate.outputs());
    }

    /// Whether it aggregates copies of many rows that differ only in their keys, as grouping sets do.
    private boolean hasLargeCopies(Rel.Aggregate aggregate) {
        if (aggregate.input() instanceof Rel.SetOperation union) {
            return hasLargeCopies(ofBranch(aggregate, union, 0));
        }
        return aggregate.input() instanceof Rel.Expand expand
                && !builder.stages.isTiny(builder.estimator.mostBytes(expand.input(), List.of()))
                && expand.projections().stream()
                        .flatMap(List::stream)
                        .allMatch(value -> value.children().isEmpty())
                && !Rels.reads(ofOriginals(aggregate, expand, List.of())).intersects(Exprs.columns(expand.columns()));
    }

    /// The partial step, taken before the rows are copied: it is their far fewer states that are copied.
    private States earlyStates(Rel.Aggregate aggregate, List<JoinFilter> joinFilters) {
        if (aggregate.input() instanceof Rel.SetOperation union) {
            var branches = new ArrayList<States>();
            for (int i = 0; i < union.inputs().size(); i++) {
                branches.add(earlyStates(ofBranch(aggregate, union, i), List.of()));
            }
            States first = branches.getFirst();
            List<Ref> columns = Lists.concat(aggregate.keys(), statesOf(first));
            return new States(builder.union(Lists.map(branches, States::rows), columns), first.calls);
        }
        if (!(aggregate.input() instanceof Rel.Expand expand) || !hasLargeCopies(aggregate)) {
            return partial(prepare(aggregate, builder.aggregated(aggregate, joinFilters)), aggregate.keys());
        }
        var read = Rels.reads(expand);
        read.or(Exprs.columns(aggregate.keys()));
        States finest = earlyStates(
                ofOriginals(aggregate, expand, Exprs.among(expand.input().outputs(), read)), joinFilters);
        List<Ref> columns = Lists.concat(aggregate.keys(), statesOf(finest));
        Fragment copies =
                StageBuilder.expand(expand, finest.rows, Exprs.columns(columns)).select(columns);
        return new States(step(copies, Aggregate.Step.COMBINE, aggregate.keys(), finest.calls, columns), finest.calls);
    }

    private static List<Ref> statesOf(States states) {
        List<Ref> columns = states.rows.columns();
        return columns.subList(columns.size() - states.calls.size(), columns.size());
    }

    private static Rel.Aggregate ofBranch(Rel.Aggregate aggregate, Rel.SetOperation union, int branch) {
        Map<Ref, Ref> columns = Lists.zip(union.outputs(), union.columns().get(branch));
        return over(
                union.inputs().get(branch),
                Lists.map(aggregate.keys(), key -> columns.getOrDefault(key, key)),
                aggregate,
                column -> columns.getOrDefault(column, column));
    }

    /// With the value of each column that is the same in all the copies.
    private static Rel.Aggregate ofOriginals(Rel.Aggregate aggregate, Rel.Expand expand, List<Ref> keys) {
        return over(expand.input(), keys, aggregate, column -> {
            int position = expand.columns().indexOf(column);
            List<Expr> values = position < 0
                    ? List.of()
                    : Lists.distinct(Lists.map(expand.projections(), projection -> projection.get(position)));
            return values.size() == 1 ? values.getFirst() : column;
        });
    }

    private static Rel.Aggregate over(Rel input, List<Ref> keys, Rel.Aggregate aggregate, Function<Ref, Expr> columns) {
        return new Rel.Aggregate(
                input,
                keys,
                Lists.map(aggregate.calls(), call -> call.mapExpressions(value -> Exprs.mapRefs(value, columns))));
    }

    private static boolean isOrderable(List<Ref> keys) {
        return keys.stream().noneMatch(key -> key.type().kind() == Kind.MAP);
    }

    private static Fragment step(
            Fragment input, Aggregate.Step step, List<Ref> keys, List<Aggregate.Call> calls, List<Ref> outputs) {
        List<Integer> positions = input.positions().of(keys);
        return input.then(node -> new Aggregate(node, step, positions, calls), outputs)
                .inOrder(List.of());
    }
}
