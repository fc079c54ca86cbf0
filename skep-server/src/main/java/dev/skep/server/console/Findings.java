package dev.skep.server.console;

import dev.skep.RowSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// CHECK TABLE's rows, by the places that they are about.
final class Findings {
    /// The gravest come first, so these are the ones to act on.
    private static final int LISTED = 200;

    record Finding(String kind, @Nullable String partition, String path, String problem, String fix) {}

    /// @param summary what CHECK TABLE said that it had done
    record Report(String summary, int count, List<Finding> first) {}

    private final Map<String, List<Finding>> byPartition = new HashMap<>();
    private final Set<String> paths = new HashSet<>();
    private final Report report;

    Findings(RowSource rows, String summary) {
        var first = new ArrayList<Finding>();
        int count = 0;
        while (rows.next()) {
            var found = new Finding(text(rows, 0), rows.text(1), text(rows, 2), text(rows, 3), text(rows, 4));
            byPartition.computeIfAbsent(text(rows, 1), _ -> new ArrayList<>()).add(found);
            paths.add(found.path());
            if (count++ < LISTED) {
                first.add(found);
            }
        }
        report = new Report(summary, count, first);
    }

    private static String text(RowSource rows, int column) {
        return Objects.requireNonNullElse(rows.text(column), "");
    }

    Report report() {
        return report;
    }

    /// @param partition empty for a table that has none
    List<Finding> in(String partition) {
        return byPartition.getOrDefault(partition, List.of());
    }

    boolean names(String path) {
        return paths.contains(path);
    }
}
