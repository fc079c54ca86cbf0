package dev.skep.operator;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;

/// How far a statement's plan has come. The scheduler advances it, and any thread may look. A statement that runs
/// several plans starts again with each.
public final class Progress {
    /// @param stage the one that is running, from 0
    /// @param stages 0 until a plan has started
    /// @param slicesDone of that stage's `slices`
    public record State(int stage, int stages, int slicesDone, int slices) {
        public static final State NOT_STARTED = new State(0, 0, 0, 0);

        /// From 0 to 1. Every stage counts the same, and so does every slice of a stage.
        public double fraction() {
            return stages == 0 ? 0 : (stage + (double) slicesDone / Math.max(1, slices)) / stages;
        }
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.NOT_STARTED);

    public State state() {
        return requireNonNull(state.get());
    }

    public void set(State now) {
        state.set(now);
    }

    /// Slices that run twice may be counted twice, but never beyond the stage's end.
    public void finishSlices(int count) {
        state.updateAndGet(
                now -> new State(now.stage, now.stages, Math.min(now.slices, now.slicesDone + count), now.slices));
    }
}
