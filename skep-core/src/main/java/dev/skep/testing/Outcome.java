package dev.skep.testing;

import java.time.Duration;

/// How a test ended.
///
/// @param message empty if it passed, and otherwise lines for a person, of which the first names a file and a line
public record Outcome(SqlTest test, Verdict verdict, String message, Duration time) {
    public boolean passed() {
        return verdict == Verdict.PASSED;
    }

    public enum Verdict {
        PASSED,
        /// An expectation was not met.
        FAILED,
        /// A statement failed that should not have, or the test's files are wrong.
        BROKEN
    }
}
