package dev.skep;

import dev.skep.type.Column;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Rows of plain values that are already in memory.
final class ListedRows implements RowSource {
    private final List<Column> columns;
    private final Iterator<? extends List<?>> rest;
    private List<?> row = List.of();

    ListedRows(List<Column> columns, List<? extends List<?>> rows) {
        this.columns = columns;
        this.rest = rows.iterator();
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        boolean more = rest.hasNext();
        row = more ? rest.next() : List.of();
        return more;
    }

    @Override
    public @Nullable Object get(int column) {
        return row.get(column);
    }

    @Override
    public @Nullable String text(int column) {
        return Objects.toString(get(column), null);
    }

    @Override
    public void close() {}
}
