package dev.skep.jdbc;

import dev.skep.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// One [Session]. Every statement commits by itself, so auto-commit cannot be turned off.
abstract class SkepConnection extends SelfWrapper implements Connection {
    static final Completion<SkepConnection> COMPLETION = new Completion<>(SkepConnection.class);

    private final String url;
    private final OpenWarehouses.Lease lease;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Properties clientInfo = new Properties();
    private volatile boolean readOnly;

    SkepConnection(String url, OpenWarehouses.Lease lease) {
        this.url = url;
        this.lease = lease;
    }

    Session session() throws SQLException {
        checkOpen();
        return lease.session();
    }

    void checkOpen() throws SQLException {
        if (isClosed()) {
            throw new SQLNonTransientConnectionException("The connection is closed.", "08003");
        }
    }

    private static void checkCursor(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw Errors.notSupported("A scrollable or updatable result set");
        }
    }

    @Override
    public Statement createStatement() throws SQLException {
        checkOpen();
        return SkepStatement.COMPLETION.create(this);
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        checkOpen();
        return SkepPreparedStatement.COMPLETION.create(this, Template.parse(sql));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        SkepStatement.checkNoGeneratedKeys(generatedKeys);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return SkepDatabaseMetaData.COMPLETION.create(this, url);
    }

    @Override
    public String getSchema() throws SQLException {
        return session().currentDatabase();
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        Session session = session();
        Errors.run(() -> session.use(schema));
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        checkOpen();
        if (!autoCommit) {
            throw Errors.notSupported("A transaction of several statements");
        }
    }

    @Override
    public void commit() throws SQLException {
        throw Errors.misuse("There is nothing to commit: each statement commits by itself.");
    }

    @Override
    public void rollback() throws SQLException {
        throw Errors.misuse("There is nothing to roll back: each statement commits by itself.");
    }

    /// Each statement sees one snapshot of what has been committed, which meets the two weaker levels.
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        if (!getMetaData().supportsTransactionIsolationLevel(level)) {
            throw Errors.notSupported("Isolation level " + level);
        }
    }

    /// A hint, as JDBC defines it: writes are not refused.
    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        this.readOnly = readOnly;
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) {
        clientInfo.compute(name, (_, _) -> value);
    }

    @Override
    public void setClientInfo(Properties properties) {
        clientInfo.clear();
        clientInfo.putAll(properties);
    }

    @Override
    public boolean isValid(int timeout) throws SQLException {
        Errors.checkNotNegative("A timeout", timeout);
        return !isClosed();
    }

    @Override
    public void abort(Executor executor) {
        if (closed.compareAndSet(false, true)) {
            executor.execute(lease.release());
        }
    }

    @Override
    public void close() throws SQLException {
        if (closed.compareAndSet(false, true)) {
            Errors.run(lease.release());
        }
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    @Override
    public boolean getAutoCommit() {
        return true;
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_READ_COMMITTED;
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return clientInfo.getProperty(name);
    }

    @Override
    public Properties getClientInfo() {
        return (Properties) clientInfo.clone();
    }

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return Map.of();
    }

    @Override
    public int getNetworkTimeout() {
        return 0;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public @Nullable String getCatalog() {
        return null;
    }

    // These have nothing to act on, and JDBC lets a driver ignore them.

    @Override
    public void setCatalog(String catalog) {}

    @Override
    public void setHoldability(int holdability) {}

    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) {}

    @Override
    public void clearWarnings() {}
}
