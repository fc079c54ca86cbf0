package dev.skep.spark.executor;

import dev.skep.plan.Expr;
import dev.skep.plan.Node;
import java.util.List;
import java.util.function.UnaryOperator;

/// The parts of a plan that name files on the driver's own disk: a script's added files, and that of `in_file`.
public final class LocalReads {
    private LocalReads() {}

    /// `part` of a plan, with each path that it names put through `move`.
    public static Object relocate(Object part, UnaryOperator<String> move) {
        if (part instanceof Node.Transform script) {
            return new Node.Transform(
                    script.input(),
                    script.command(),
                    script.files().stream().map(move).toList(),
                    script.toScript(),
                    script.fromScript());
        }
        if (part instanceof Expr.Call call
                && call.function().equals("in_file")
                && call.arguments().getLast() instanceof Expr.Constant file
                && file.value() instanceof String path) {
            return new Expr.Call(
                    call.function(),
                    List.of(call.arguments().getFirst(), new Expr.Constant(move.apply(path), file.type())),
                    call.type());
        }
        return part;
    }
}
