package dev.skep.spark.wire;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a running task says to the driver, and what the driver answers.
public sealed interface Message extends Serializable {
    /// Asks whether the statement may touch a path. The answer is that path, or a failure.
    record Reach(String path) implements Message {}

    /// Asks where commits may have moved a file since it was listed.
    record Locate(String path) implements Message {}

    record Paths(List<String> paths) implements Message {}

    /// An error without its causes, whose classes the other side may not have. From a task, it says why an attempt
    /// failed.
    record Failure(ErrorCode code, String problem, @Nullable String fix) implements Message {
        public static Failure of(Throwable cause) {
            SkepException failure = SkepException.from(cause);
            return new Failure(failure.code(), failure.problem(), failure.fix());
        }

        /// Whether another attempt, perhaps on another machine, might do better.
        public boolean mayPass() {
            return switch (code) {
                case IO, OUT_OF_MEMORY, USER_CODE, INTERNAL -> true;
                default -> false;
            };
        }

        public SkepException exception() {
            return new SkepException(code, problem, fix);
        }
    }
}
