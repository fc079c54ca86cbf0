package dev.skep.plan;

import dev.skep.type.Type;
import java.io.Serializable;
import java.util.List;

/// Gives the keys, then a column for each call. Without keys, every step gives one row even when its input has none.
///
/// @param ordered for a whole step with keys: whether each group's rows come together. Groups then keep their order.
public record Aggregate(Node input, Step step, List<Integer> keys, List<Call> calls, boolean ordered)
        implements Node.Unary {
    public Aggregate(Node input, Step step, List<Integer> keys, List<Call> calls) {
        this(input, step, keys, calls, false);
    }

    public enum Step {
        /// Rows in, results out. Each group's rows must all be in one slice.
        WHOLE,
        /// Rows in, states out. A group may come out more than once.
        PARTIAL,
        /// A partial step's columns in and out.
        COMBINE,
        /// A partial step's columns in, results out. Each group's states must all be in one slice.
        FINAL
    }

    /// @param arguments over the rows, so the same in the partial and final steps; those that are constant say so
    /// @param filter a BOOLEAN column of the rows, which leaves out those where it is not true, or -1
    public record Call(String function, List<Expr> arguments, int filter, Type stateType, Type type)
            implements Serializable {}

    /// The columns of a partial step, which are also what spills.
    public List<Type> stateTypes() {
        return Lists.concat(
                Lists.pick(input.types(), keys),
                calls.stream().map(Call::stateType).toList());
    }

    @Override
    public List<Type> types() {
        return Lists.concat(
                Lists.pick(input.types(), keys),
                calls.stream()
                        .map(call -> step == Step.PARTIAL || step == Step.COMBINE ? call.stateType() : call.type())
                        .toList());
    }
}
