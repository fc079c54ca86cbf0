package dev.skep.spark.driver;

import dev.skep.function.FunctionContext;
import dev.skep.function.FunctionLookup;
import dev.skep.operator.expression.Binder;
import dev.skep.plan.Aggregate;
import dev.skep.plan.Expr;
import dev.skep.plan.Join;
import dev.skep.plan.Node;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import dev.skep.plan.Write;
import java.util.Collection;

/// What the driver must know of a stage in order to place it, and to judge a second attempt at one of its tasks.
public final class StageTraits {
    private StageTraits() {}

    /// Whether it touches no file, runs no program and makes hardly more rows than it is given. A plan of such
    /// stages alone needs no cluster.
    public static boolean isLight(Stage stage) {
        return stage.nodes().stream().allMatch(node -> switch (node) {
            case Scan scan -> scan.slices().isEmpty();
            case Write _, Join _, Node.Generate _, Node.Transform _ -> false;
            default -> true;
        });
    }

    /// Whether a task that runs again is sure to give the same rows, in some order.
    static boolean repeatsRows(
            Stage stage, Collection<Expr.Call> calls, FunctionLookup functions, FunctionContext context) {
        var binder = new Binder(functions, context);
        return stage.nodes().stream().allMatch(node -> switch (node) {
                    case Node.Transform _ -> false;
                    case Node.Limit _, Node.Share _ -> repeatsOrder(stage);
                    default -> true;
                })
                && calls.stream().allMatch(binder::isDeterministic);
    }

    /// Whether it also gives them in the same order, which for these depends on the memory that is free.
    static boolean repeatsOrder(Stage stage) {
        return stage.nodes().stream().noneMatch(node -> node instanceof Join || node instanceof Aggregate);
    }
}
