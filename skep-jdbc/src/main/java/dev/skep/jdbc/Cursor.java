package dev.skep.jdbc;

import dev.skep.RowSource;
import dev.skep.error.SkepException;
import dev.skep.type.Column;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The half of a result set that moves, forward only, over its rows. [SkepResultSet] reads their values.
abstract class Cursor extends SelfWrapper implements ResultSet {
    final RowSource rows;
    private final @Nullable SkepStatement statement;
    private final long maxRows;
    private final boolean empty;
    /// Programs ask for the same labels in every row.
    private final Map<String, Integer> indexes = new HashMap<>();

    private long row;
    private volatile boolean ended;
    private volatile boolean closed;
    private int fetchSize;

    /// @param statement null for metadata
    /// @param maxRows 0 for all
    /// @param empty whether `rows` has none; if it has, it is on the first already
    Cursor(RowSource rows, @Nullable SkepStatement statement, long maxRows, boolean empty) {
        this.rows = rows;
        this.statement = statement;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        this.empty = empty;
        this.ended = empty;
    }

    private void checkOpen() throws SQLException {
        if (isClosed()) {
            throw Errors.misuse("The result set is closed.");
        }
    }

    /// The position in [#rows] of JDBC's column `index`, which is about to be read.
    int position(int index) throws SQLException {
        checkOpen();
        if (row == 0 || ended) {
            throw Errors.misuse("The result set is not on a row. Call next() first, and stop when it gives false.");
        }
        return Errors.checkIndex("column", index, rows.columns().size());
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        try {
            if (!ended && row > 0 && (row == maxRows || !rows.next())) {
                ended = true;
                rows.close();
            }
        } catch (SkepException e) {
            throw Errors.translate(e);
        }
        row++;
        return !ended;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        Integer known = indexes.get(label);
        if (known == null) {
            known = search(label);
            indexes.put(label, known);
        }
        return known;
    }

    private int search(String label) throws SQLException {
        List<Column> columns = rows.columns();
        int position = Column.indexOf(columns, label);
        // Hive labels the columns of `SELECT *` as table.column, and its driver finds them by either name.
        for (int i = 0; position < 0 && i < columns.size(); i++) {
            if (unqualified(columns.get(i).name()).equalsIgnoreCase(unqualified(label))) {
                position = i;
            }
        }
        if (position < 0) {
            throw new SQLSyntaxErrorException(
                    "There is no column " + label + " among " + Column.names(columns) + ".", "42S22");
        }
        return position + 1;
    }

    private static String unqualified(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            Errors.run(rows::close);
            if (statement != null) {
                statement.onClose(this);
            }
        }
    }

    @Override
    public void setFetchSize(int size) throws SQLException {
        Errors.checkNotNegative("A number of rows", size);
        fetchSize = size;
    }

    @Override
    public boolean isClosed() {
        return closed || (statement != null && statement.isClosed());
    }

    @Override
    public ResultSetMetaData getMetaData() {
        return new SkepResultSetMetaData(rows.columns());
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public int getRow() {
        return ended ? 0 : (int) row;
    }

    @Override
    public boolean isBeforeFirst() {
        return !empty && row == 0;
    }

    @Override
    public boolean isFirst() {
        return !ended && row == 1;
    }

    @Override
    public boolean isAfterLast() {
        return !empty && ended;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw Errors.notSupported("Fetching in another direction");
        }
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}
}
