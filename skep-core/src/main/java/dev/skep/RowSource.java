package dev.skep;

import dev.skep.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rows that are read once, forwards, by one thread. Columns count from 0.
public interface RowSource extends AutoCloseable {
    /// Rows that are already in memory, such as those of a driver's listings.
    static RowSource of(List<Column> columns, List<? extends List<?>> rows) {
        return new ListedRows(columns, rows);
    }

    List<Column> columns();

    /// Moves to the next row, and answers whether there is one.
    boolean next();

    /// A Java value of the current row, as [dev.skep.vector.Values] lists them, or null.
    @Nullable
    Object get(int column);

    /// A value of the current row as Hive prints it, or null.
    @Nullable
    String text(int column);

    @Override
    void close();
}
