package dev.skep.server.console;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import org.jspecify.annotations.Nullable;

/// A failure as the page shows it.
record Problem(ErrorCode code, String problem, @Nullable String fix) {
    static Problem of(SkepException failure) {
        return new Problem(failure.code(), failure.problem(), failure.fix());
    }
}
