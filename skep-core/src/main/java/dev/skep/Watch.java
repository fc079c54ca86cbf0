package dev.skep;

import dev.skep.operator.Progress;
import java.util.function.BooleanSupplier;

/// Lets other threads follow and stop one statement, from before it starts until its result is closed.
public final class Watch {
    private final BooleanSupplier cancelled;
    private volatile Progress progress = new Progress();

    /// @param cancelled asked often, from any thread: whether to stop the statement
    public Watch(BooleanSupplier cancelled) {
        this.cancelled = cancelled;
    }

    /// How much of its work the statement has done, from 0 to 1. It starts again if the statement has to.
    public double progress() {
        return progress.state().fraction();
    }

    boolean isCancelled() {
        return cancelled.getAsBoolean();
    }

    void follow(Progress source) {
        progress = source;
    }
}
