package dev.skep.operator.aggregate;

import dev.skep.operator.Operator;
import dev.skep.operator.Relay;
import dev.skep.operator.TaskContext;
import dev.skep.operator.spill.BatchStore;
import dev.skep.operator.spill.Partitioner;
import dev.skep.operator.spill.Router;
import dev.skep.plan.Aggregate;
import dev.skep.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives results. When its groups outgrow memory it stores their states, divided by key, and merges each part by
/// itself.
final class CompleteAggregation extends AggregateOperator {
    /// How many times these rows have been divided here, beyond what their exchange did.
    private final int depth;
    private @Nullable Partitioner spilled;

    CompleteAggregation(Aggregate node, boolean takesStates, int depth, TaskContext context, Operator next) {
        super(node, takesStates, context, next);
        this.depth = depth;
    }

    @Override
    public boolean push(Batch batch) {
        add(batch);
        if (context.store().tryResize(memory, bytesNeeded())) {
            return true;
        }
        if (groups.count() > 1
                && depth + 1 < Router.HASH_LEVELS
                && context.store().isWorthSpilling(bytesNeeded())) {
            spill();
        } else {
            context.store().resize(memory, bytesNeeded());
        }
        return true;
    }

    private Partitioner spill() {
        if (spilled == null) {
            spilled = new Partitioner(
                    node.stateTypes(), Router.HASH_PARTS, Router.byHash(stateKeys(node), depth + 1), context.store());
        }
        Partitioner parts = spilled;
        emit(true, states -> {
            parts.add(states);
            return true;
        });
        startAgain();
        return parts;
    }

    @Override
    public void finish() {
        if (spilled == null) {
            emit(false, next::push);
            handOn();
        } else {
            var relay = new Relay(next);
            for (List<BatchStore.Stored> part : spill().drain()) {
                if (!part.isEmpty()) {
                    relay.feed(part, new CompleteAggregation(node, true, depth + 1, context, relay));
                }
            }
        }
        next.finish();
    }

    @Override
    public void close() {
        super.close();
        if (spilled != null) {
            spilled.close();
        }
    }
}
