package dev.skep.jdbc;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.Watch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Runs one statement at a time. A query has made its first row, or failed, by the time `execute` returns.
abstract class SkepStatement extends SelfWrapper implements Statement {
    static final Completion<SkepStatement> COMPLETION = new Completion<>(SkepStatement.class);

    private final SkepConnection connection;
    private final List<String> batch = new ArrayList<>();
    private volatile @Nullable SkepResultSet results;
    /// The switch of the latest execution.
    private volatile AtomicBoolean cancelled = new AtomicBoolean();

    private volatile boolean closed;
    private long updateCount = -1;
    private @Nullable SQLWarning warnings;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private boolean poolable;
    private boolean closeOnCompletion;

    SkepStatement(SkepConnection connection) {
        this.connection = connection;
    }

    static void checkNoGeneratedKeys(int generatedKeys) throws SQLException {
        if (generatedKeys != NO_GENERATED_KEYS) {
            throw Errors.notSupported("Returning generated keys");
        }
    }

    void checkOpen() throws SQLException {
        connection.checkOpen();
        if (closed) {
            throw Errors.misuse("The statement is closed.");
        }
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        perform(session -> take(Errors.call(() -> session.execute(sql, Map.of(), new Watch(cancelled::get)))));
        return results != null;
    }

    interface Work {
        void run(Session session) throws SQLException;
    }

    /// Runs `work` as this statement's next execution, which its time limit or [#cancel] may stop.
    void perform(Work work) throws SQLException {
        checkOpen();
        discardResult();
        warnings = null;
        Session session = connection.session();
        var stop = new AtomicBoolean();
        cancelled = stop;
        var finished = new CompletableFuture<Boolean>();
        if (timeoutSeconds > 0) {
            var _ = finished.completeOnTimeout(false, timeoutSeconds, TimeUnit.SECONDS)
                    .thenAccept(inTime -> stop.compareAndSet(false, !inTime));
        }
        try {
            work.run(session);
        } catch (SQLException e) {
            if (finished.isDone()) {
                throw new SQLTimeoutException("The statement ran for over " + timeoutSeconds + " s.", "HYT00", e);
            }
            throw e;
        } finally {
            finished.complete(true);
        }
    }

    private void take(Result result) throws SQLException {
        for (String notice : result.notices().reversed()) {
            var warning = new SQLWarning(notice, "01000");
            warning.setNextWarning(warnings);
            warnings = warning;
        }
        if (result.hasRows()) {
            results = SkepResultSet.open(result, this, maxRows);
        } else {
            updateCount = result.updateCount();
        }
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        checkNoGeneratedKeys(generatedKeys);
        return execute(sql);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        SkepResultSet rows = results;
        if (rows == null) {
            throw Errors.misuse("The statement ran, but it is not a query. Use execute or executeUpdate.");
        }
        return rows;
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        if (execute(sql)) {
            discardResult();
            throw Errors.misuse("The statement ran, but it gives rows. Use execute or executeQuery.");
        }
        return updateCount;
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        checkNoGeneratedKeys(generatedKeys);
        return executeUpdate(sql);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        checkOpen();
        batch.add(sql);
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<String> statements = List.copyOf(batch);
        clearBatch();
        return executeInTurn(statements);
    }

    /// Stops at the first failure, and reports the counts of the statements before it.
    long[] executeInTurn(List<String> statements) throws SQLException {
        long[] counts = new long[statements.size()];
        for (int i = 0; i < counts.length; i++) {
            try {
                counts[i] = executeLargeUpdate(statements.get(i));
            } catch (SQLException e) {
                throw Errors.inBatch(e, Arrays.copyOf(counts, i));
            }
        }
        return counts;
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(SkepStatement::narrow)
                .toArray();
    }

    private static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        checkOpen();
        discardResult();
        return false;
    }

    @Override
    public void cancel() throws SQLException {
        checkOpen();
        cancelled.set(true);
    }

    private void discardResult() throws SQLException {
        SkepResultSet rows = results;
        results = null;
        updateCount = -1;
        if (rows != null) {
            rows.close();
        }
    }

    /// Called as `rows` closes, which counts as completion only if the user closed it.
    @SuppressWarnings("ReferenceEquality")
    void onClose(Cursor rows) throws SQLException {
        if (closeOnCompletion && rows == results) {
            close();
        }
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        discardResult();
    }

    @Override
    public void setLargeMaxRows(long maxRows) throws SQLException {
        Errors.checkNotNegative("A number of rows", maxRows);
        this.maxRows = maxRows;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        Errors.checkNotNegative("A timeout", seconds);
        timeoutSeconds = seconds;
    }

    /// A hint that changes nothing: rows are made as they are read.
    @Override
    public void setFetchSize(int rows) throws SQLException {
        Errors.checkNotNegative("A number of rows", rows);
        fetchSize = rows;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != 0) {
            throw Errors.notSupported("Cutting values short");
        }
    }

    /// JDBC's `{...}` escapes are never translated, as in Hive's driver.
    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return results;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return narrow(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        return getMoreResults();
    }

    @Override
    public boolean isClosed() {
        return closed || connection.isClosed();
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return warnings;
    }

    @Override
    public void clearWarnings() {
        warnings = null;
    }

    @Override
    public void setMaxRows(int maxRows) throws SQLException {
        setLargeMaxRows(maxRows);
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public int getMaxRows() {
        return narrow(maxRows);
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setFetchDirection(int direction) {}

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return connection.getHoldability();
    }

    @Override
    public void setPoolable(boolean poolable) {
        this.poolable = poolable;
    }

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }
}
