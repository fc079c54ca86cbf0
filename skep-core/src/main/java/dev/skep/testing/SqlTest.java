package dev.skep.testing;

import dev.skep.ScriptStatement;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One test: everything that it runs, its set-up included.
///
/// @param line where it starts in `file`
/// @param flaw why it cannot be run, if its files are not as they should be
public record SqlTest(
        Path file,
        int line,
        String name,
        List<Step> steps,
        @Nullable String flaw) {
    public String title() {
        return file + ": " + name;
    }

    /// @param expectation null for a statement that only has to succeed
    public record Step(
            Path file, ScriptStatement statement, @Nullable Expectation expectation) {}

    public sealed interface Expectation {
        /// Where it is written.
        int line();
    }

    /// @param table a line for each row
    record Rows(int line, List<String> table, boolean ordered) implements Expectation {}

    record RowsInFile(int line, Path file, boolean ordered) implements Expectation {}

    /// @param text what the message must hold
    record Failure(int line, String text) implements Expectation {}
}
