package dev.skep.planner.stage;

import dev.skep.plan.Expr;
import dev.skep.plan.Node.Candidates;
import dev.skep.plan.SortKey;
import dev.skep.plan.logical.Rel;
import dev.skep.planner.expression.Implications;
import dev.skep.predicate.ValueSet;
import java.util.List;
import java.util.Map;

/// Finds where only the first few rows of each partition are wanted, as in `row_number() OVER (...) <= 3`.
final class Rankings {
    /// Admitting a row moves the leaders behind it.
    private static final int MAX_LIMIT = 1000;

    /// The functions that no later row of the partition affects.
    private static final Map<String, Candidates.Ties> TIES = Map.of(
            "row_number", Candidates.Ties.BROKEN,
            "rank", Candidates.Ties.COUNT_EACH,
            "dense_rank", Candidates.Ties.COUNT_ONCE);

    private Rankings() {}

    /// The window's `input`, without most of the rows whose rank the `conditions` above the window would refuse.
    static Fragment candidates(Rel.Window window, List<Expr> conditions, Fragment input) {
        if (!window.calls().values().stream().allMatch(call -> TIES.containsKey(call.function()))) {
            return input;
        }
        Map<Expr.Ref, ValueSet> wanted = Implications.valueSets(conditions);
        for (var call : window.calls().entrySet()) {
            if (wanted.get(call.getKey()) instanceof ValueSet ranks
                    && !ranks.ranges().isEmpty()
                    && ranks.ranges().getLast().high() instanceof Number most
                    && most.longValue() <= MAX_LIMIT
                    && TIES.get(call.getValue().function()) instanceof Candidates.Ties ties) {
                List<Integer> keys = input.positions().of(window.partitionBy());
                List<SortKey> order = input.positions().sortKeys(window.orderBy());
                int limit = (int) Math.max(1, most.longValue());
                return input.then(node -> new Candidates(node, keys, order, limit, ties), input.columns());
            }
        }
        return input;
    }
}
