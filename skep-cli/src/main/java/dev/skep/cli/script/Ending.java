package dev.skep.cli.script;

import dev.skep.error.SkepException;
import org.jspecify.annotations.Nullable;

/// How a script ended.
///
/// @param failure the last, even if it was ignored
public record Ending(Reason reason, @Nullable SkepException failure) {
    public static final Ending FINISHED = new Ending(Reason.FINISHED, null);
    static final Ending QUIT = new Ending(Reason.QUIT, null);

    public enum Reason {
        FINISHED,
        /// The script said `quit` or `exit`.
        QUIT,
        /// A failure stopped it.
        FAILED
    }

    boolean stopped() {
        return reason != Reason.FINISHED;
    }

    /// The ending of this script followed by another.
    Ending then(Ending next) {
        return new Ending(next.reason, next.failure != null ? next.failure : failure);
    }
}
