package dev.skep.testing;

import dev.skep.Result;
import dev.skep.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a query gave, as text.
///
/// @param rows the first [#MAX_ROWS]
/// @param count how many there were
public record ActualRows(List<Column> columns, List<List<@Nullable String>> rows, long count) {
    /// A join gone wrong must fail its test, not fill the heap.
    static final int MAX_ROWS = 1_000_000;

    /// Reads `result` to its end.
    public static ActualRows of(Result result) {
        var rows = new ArrayList<List<@Nullable String>>();
        long count = 0;
        while (result.next()) {
            if (count++ < MAX_ROWS) {
                var row = new ArrayList<@Nullable String>(result.columns().size());
                for (int column = 0; column < result.columns().size(); column++) {
                    row.add(result.text(column));
                }
                rows.add(row);
            }
        }
        return new ActualRows(result.columns(), rows, count);
    }
}
