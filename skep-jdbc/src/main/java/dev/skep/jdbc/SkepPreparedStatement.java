package dev.skep.jdbc;

import com.google.common.collect.Lists;
import dev.skep.Appender;
import dev.skep.type.Column;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

abstract class SkepPreparedStatement extends SkepStatement implements PreparedStatement {
    static final Completion<SkepPreparedStatement> COMPLETION = new Completion<>(SkepPreparedStatement.class);

    private static final int ROWS_PER_STATEMENT = 10_000;

    private final Template template;
    private final @Nullable Object[] values;
    private final BitSet bound = new BitSet();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    SkepPreparedStatement(SkepConnection connection, Template template) {
        super(connection);
        this.template = template;
        this.values = new Object[template.markerCount()];
    }

    private List<@Nullable Object> parameters() throws SQLException {
        if (bound.nextClearBit(0) < values.length) {
            throw Errors.misuse("Parameter " + (bound.nextClearBit(0) + 1) + " has not been set.");
        }
        return Arrays.asList(values.clone());
    }

    private void set(int index, @Nullable Object value) throws SQLException {
        checkOpen();
        int position = Errors.checkIndex("parameter", index, values.length);
        values[position] = value;
        bound.set(position);
    }

    @Override
    public void addBatch() throws SQLException {
        checkOpen();
        rows.add(parameters());
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw Errors.misuse("A prepared statement's batch takes parameters, not statements.");
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        rows.clear();
    }

    /// A batch of inserts does not commit, and write a file, for each row.
    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<List<@Nullable Object>> batch = List.copyOf(rows);
        clearBatch();
        Template.RowInsert insert = template.asRowInsert().orElse(null);
        if (insert == null || batch.isEmpty()) {
            return executeInTurn(batch.stream().map(template::fill).toList());
        }
        int done = 0;
        try {
            if (insert.hasMarkersAlone()) {
                perform(session -> Errors.run(() -> append(session.appender(insert.target()), batch)));
            } else {
                for (List<List<@Nullable Object>> some : Lists.partition(batch, ROWS_PER_STATEMENT)) {
                    executeLargeUpdate(insert.fill(some));
                    done += some.size();
                }
            }
        } catch (SQLException e) {
            throw Errors.inBatch(e, ones(done));
        }
        return ones(batch.size());
    }

    private static long[] ones(int count) {
        return LongStream.generate(() -> 1).limit(count).toArray();
    }

    private static void append(Appender appender, List<List<@Nullable Object>> batch) {
        try {
            List<Column> columns = appender.columns();
            for (List<@Nullable Object> given : batch) {
                @Nullable Object[] row = given.toArray();
                for (int i = 0; i < Math.min(row.length, columns.size()); i++) {
                    row[i] = Parameters.assign(row[i], columns.get(i).type().kind());
                }
                appender.append(row);
            }
            appender.commit();
        } finally {
            appender.abort();
        }
    }

    /// The columns depend on the parameters, so they are known only once the statement has run.
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet results = getResultSet();
        return results == null || results.isClosed() ? null : results.getMetaData();
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                index,
                value == null ? null : wallClock(value.getTime(), calendar).toLocalDate());
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                index,
                value == null ? null : wallClock(value.getTime(), calendar).withNano(value.getNanos()));
    }

    private static LocalDateTime wallClock(long epochMillis, @Nullable Calendar calendar) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), Conversions.zoneOf(calendar));
    }

    @Override
    public boolean execute() throws SQLException {
        return execute(template.fill(parameters()));
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return executeQuery(template.fill(parameters()));
    }

    @Override
    public int executeUpdate() throws SQLException {
        return executeUpdate(template.fill(parameters()));
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return executeLargeUpdate(template.fill(parameters()));
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return SkepParameterMetaData.COMPLETION.create(values.length);
    }

    @Override
    public void clearParameters() {
        bound.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, Parameters.of(value));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        set(index, Parameters.of(value, sqlType));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        setObject(index, value, sqlType);
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }
}
