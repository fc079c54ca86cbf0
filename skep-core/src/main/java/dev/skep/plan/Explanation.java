package dev.skep.plan;

import dev.skep.storage.FileEntry;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A [Plan] in words, and what it did if it has run. EXPLAIN prints one, and the console draws one.
///
/// @param stages in the order in which they run; the last gives the result
public record Explanation(List<Phase> stages, long spilledBytes) {
    /// One stage.
    ///
    /// @param distribution how its work is divided
    /// @param edge how its rows reach the stages that read them, or null for the last
    public record Phase(String distribution, @Nullable String edge, Step root) {}

    /// One node. Its rows come from its inputs, of which a join's second is the one in the hash table.
    ///
    /// @param name such as `Inner join`
    /// @param subject such as `on a = b`, or empty
    /// @param source what a scan or a stage's input takes its rows from
    /// @param measures null unless the plan has run
    public record Step(
            String name,
            String subject,
            List<String> details,
            @Nullable Source source,
            @Nullable Measures measures,
            List<Step> inputs) {}

    /// @param rows those that the node gave
    /// @param nanos in the node itself, on all threads
    public record Measures(long rows, long nanos, long peakBytes) {}

    public sealed interface Source {
        /// @param stage a position in [Explanation#stages]
        record Earlier(int stage) implements Source {}

        /// @param table with its database
        /// @param files those that were opened; or, where the plan has not run here, those that pruning left
        record Files(String table, Set<FileEntry> files) implements Source {}
    }
}
