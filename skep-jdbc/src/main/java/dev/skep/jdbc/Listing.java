package dev.skep.jdbc;

import dev.skep.RowSource;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Builds a result set of metadata, whose columns JDBC dictates.
final class Listing {
    private final List<Column> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /// @param header the columns' names, separated by spaces; those that are not strings end in a type, as
    /// `SIZE:int`
    Listing(String header) {
        columns = Arrays.stream(header.strip().split("\\s+"))
                .map(column -> column.split(":", 2))
                .map(parts -> new Column(
                        parts[0],
                        parts.length == 1
                                ? Type.Simple.STRING
                                : Type.Simple.valueOf(parts[1].toUpperCase(Locale.ROOT))))
                .toList();
    }

    /// Adds a row. Columns after the given values are NULL.
    Listing add(@Nullable Object... values) {
        rows.add(Arrays.asList(Arrays.copyOf(values, columns.size())));
        return this;
    }

    /// Orders the rows by a string column, keeping the order of ties.
    Listing sortBy(String column) {
        int position = Column.indexOf(columns, column);
        rows.sort(Comparator.comparing(row -> String.valueOf(row.get(position))));
        return this;
    }

    ResultSet results() throws SQLException {
        return SkepResultSet.open(RowSource.of(columns, rows), null, 0);
    }
}
