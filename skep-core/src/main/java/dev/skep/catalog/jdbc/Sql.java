package dev.skep.catalog.jdbc;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One connection, which threads take turns on.
final class Sql implements AutoCloseable {
    @FunctionalInterface
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final String name;
    private final Dialect dialect;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    /// Rows of parameters, by statement.
    private final Map<String, List<Object[]>> deferred = new LinkedHashMap<>();
    private Connection connection;
    private boolean inTransaction;
    private boolean closed;

    /// @param name what to call the database in messages
    Sql(String name, Dialect dialect) {
        this.name = name;
        this.dialect = dialect;
        try {
            this.connection = dialect.connect();
        } catch (SQLException e) {
            throw failureOf(name, e);
        }
    }

    Dialect dialect() {
        return dialect;
    }

    <T> List<T> list(String sql, Row<T> reader, @Nullable Object... parameters) {
        lock.lock();
        try (ResultSet rows = prepare(sql, parameters).executeQuery()) {
            var results = new ArrayList<T>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        } catch (SQLException e) {
            throw failure(sql, e);
        } finally {
            lock.unlock();
        }
    }

    <T> @Nullable T first(String sql, Row<T> reader, @Nullable Object... parameters) {
        List<T> results = list(sql, reader, parameters);
        return results.isEmpty() ? null : results.getFirst();
    }

    List<String> strings(String sql, @Nullable Object... parameters) {
        return list(sql, row -> row.getString(1), parameters);
    }

    /// The first row's number, or 0 if there is none.
    long number(String sql, @Nullable Object... parameters) {
        Long number = first(sql, row -> row.getLong(1), parameters);
        return number == null ? 0 : number;
    }

    /// Answers how many rows it changed.
    int update(String sql, @Nullable Object... parameters) {
        lock.lock();
        try {
            return prepare(sql, parameters).executeUpdate();
        } catch (SQLException e) {
            throw failure(sql, e);
        } finally {
            lock.unlock();
        }
    }

    /// An update within a transaction, which is sent in a batch before the next statement that is not deferred.
    /// Updates with different texts may change places, so they must not depend on each other.
    void defer(String sql, Object... parameters) {
        atomically(() -> deferred.computeIfAbsent(sql, _ -> new ArrayList<>()).add(parameters));
    }

    private void sendDeferred() {
        if (deferred.isEmpty()) {
            return;
        }
        var batches = new LinkedHashMap<>(deferred);
        deferred.clear();
        batches.forEach((sql, rows) -> {
            try {
                for (Object[] row : rows) {
                    prepare(sql, row).addBatch();
                }
                prepare(sql, new Object[0]).executeBatch();
            } catch (SQLException e) {
                throw failure(sql, e);
            }
        });
    }

    /// The next value of a counter, within a transaction.
    long next(String counter) {
        return number("UPDATE counters SET value = value + 1 WHERE name = ? RETURNING value", counter);
    }

    /// Runs statements that take no parameters and are not worth keeping prepared.
    void execute(String script) {
        lock.lock();
        try (Statement statement = connection().createStatement()) {
            statement.executeUpdate(dialect.translate(script, connection));
        } catch (SQLException e) {
            throw failure(script, e);
        } finally {
            lock.unlock();
        }
    }

    /// Runs `work` as the database's only writer. A call within it joins its transaction.
    <T> T transaction(boolean durable, Supplier<T> work) {
        lock.lock();
        try {
            if (inTransaction) {
                return work.get();
            }
            execute(dialect.begin(durable));
            inTransaction = true;
            try {
                T result = work.get();
                execute("COMMIT");
                return result;
            } catch (RuntimeException | Error e) {
                rollBack(e);
                throw e;
            } finally {
                inTransaction = false;
            }
        } finally {
            lock.unlock();
        }
    }

    /// A transaction that a power failure may undo.
    void atomically(Runnable work) {
        transaction(false, () -> {
            work.run();
            return true;
        });
    }

    private void rollBack(Throwable cause) {
        deferred.clear();
        try {
            execute("ROLLBACK");
        } catch (SkepException alreadyRolledBack) {
            cause.addSuppressed(alreadyRolledBack);
        }
    }

    /// A database server may restart. The statement that finds that out fails, and the next connects again.
    private Connection connection() throws SQLException {
        sendDeferred();
        if (!closed && !inTransaction && connection.isClosed()) {
            prepared.clear();
            connection = dialect.connect();
        }
        return connection;
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
        Connection open = connection();
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = open.prepareStatement(dialect.translate(sql, open));
            prepared.put(sql, statement);
        }
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    private SkepException failure(String sql, SQLException cause) {
        // The driver discards a statement that has failed.
        prepared.remove(sql);
        return closed ? new SkepException(ErrorCode.CATALOG, "The warehouse is closed.") : failureOf(name, cause);
    }

    private static SkepException failureOf(String name, SQLException cause) {
        return new SkepException(
                ErrorCode.CATALOG, "Cannot use the catalog " + name + ": " + cause.getMessage() + ".", null, cause);
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            connection.close();
        } catch (SQLException e) {
            throw failureOf(name, e);
        } finally {
            lock.unlock();
        }
    }
}
