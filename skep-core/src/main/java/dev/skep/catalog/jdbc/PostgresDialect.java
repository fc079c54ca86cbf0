package dev.skep.catalog.jdbc;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.plugin.Plugins;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// PostgreSQL's words for the catalog's statements. Advisory locks stand in for SQLite's write lock and for lock files.
final class PostgresDialect implements Dialect {
    private static final Pattern REPLACE = Pattern.compile("REPLACE INTO (\\w+) ");
    private static final Pattern UPDATE_OR_REPLACE =
            Pattern.compile("UPDATE OR REPLACE (\\w+) SET path = (.+) WHERE (.+)");

    private final String url;
    private final String processId;

    PostgresDialect(String url, String processId) {
        this.url = url;
        this.processId = processId;
    }

    /// The key of the lock that `name`, an SQL expression, stands for. Each schema is a catalog of its own.
    static String lockKey(String name) {
        return "hashtextextended('skep ' || current_schema() || ' ' || " + name + ", 0)";
    }

    @Override
    public Connection connect() throws SQLException {
        var defaults = new Properties();
        defaults.setProperty("ApplicationName", "skep");
        defaults.setProperty("tcpKeepAlive", "true");
        Connection connection = driver().connect(url, defaults);
        try (Statement statement = connection.createStatement()) {
            // The keep-alives free the locks of a machine that has vanished within two minutes, not two hours.
            statement.execute("SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10;"
                    + " SET tcp_keepalives_count = 6; SELECT pg_advisory_lock_shared(" + lockKey("'" + processId + "'")
                    + ")");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Driver driver() {
        return Plugins.find(Driver.class, "server", this::accepts)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.CATALOG,
                        "No JDBC driver accepts the catalog's URL.",
                        "Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, and have org.postgresql:postgresql"
                                + " on the class path."));
    }

    private boolean accepts(Driver driver) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException _) {
            return false;
        }
    }

    @Override
    public String begin(boolean durable) {
        return "BEGIN ISOLATION LEVEL READ COMMITTED; " + (durable ? "" : "SET LOCAL synchronous_commit = off; ")
                + "DO $$ BEGIN PERFORM pg_advisory_xact_lock(" + lockKey("'writer'") + "); END $$";
    }

    @Override
    public String translate(String sql, Connection connection) throws SQLException {
        Matcher replace = REPLACE.matcher(sql);
        if (replace.lookingAt()) {
            return sql.replaceFirst("REPLACE", "INSERT") + replacing(replace.group(1), connection);
        }
        Matcher move = UPDATE_OR_REPLACE.matcher(sql);
        if (move.matches()) {
            return moving(move.group(1), move.group(2), move.group(3), connection);
        }
        // Ranges of paths and of sort keys rest on the order of bytes.
        return sql.replace(" WITHOUT ROWID", "")
                .replace(" CROSS JOIN ", " JOIN ")
                .replaceAll(" TEXT\\b", " TEXT COLLATE \"C\"");
    }

    private static String replacing(String table, Connection connection) throws SQLException {
        String columns = columns(table, connection);
        return " ON CONFLICT ON CONSTRAINT " + table + "_pkey DO UPDATE SET (" + columns + ") = ROW("
                + columns.replaceAll("\\w+", "excluded.$0") + ")";
    }

    /// An UPDATE cannot replace the rows whose keys it takes, so this deletes and inserts.
    private static String moving(String table, String newPath, String condition, Connection connection)
            throws SQLException {
        String columns = columns(table, connection);
        return "WITH renamed AS (SELECT " + newPath + " AS new_path, * FROM " + table + " WHERE " + condition + "),"
                + " removed AS (DELETE FROM " + table + " WHERE path IN (SELECT path FROM renamed))"
                + " INSERT INTO " + table + " SELECT " + columns.replaceFirst("path", "new_path") + " FROM renamed"
                + replacing(table, connection);
    }

    private static String columns(String table, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
            var names = new StringJoiner(", ");
            for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
                names.add(none.getMetaData().getColumnName(i));
            }
            return names.toString();
        }
    }

    @Override
    public long schemaVersion(Sql sql) {
        long tables = sql.number(
                "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'schema_version'");
        return tables == 0 ? 0 : sql.number("SELECT max(version) FROM schema_version");
    }

    @Override
    public void setSchemaVersion(Sql sql, int version) {
        sql.execute("CREATE TABLE IF NOT EXISTS schema_version (version INT NOT NULL);"
                + " INSERT INTO schema_version VALUES (" + version + ")");
    }
}
