import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hive.jdbc.HiveStatement;

/// Drives a server with whichever of Hive's JDBC drivers is on the class path, at each URL that it is given.
class JdbcCheck {
    static final String NUMBERS = "(SELECT pos AS n FROM (SELECT posexplode(split(space(99999), ' '))) t)";
    static final String ENDLESS = "SELECT sum(hash(a.n, b.n)) FROM " + NUMBERS + " a, " + NUMBERS + " b";

    interface Action {
        void run() throws SQLException;
    }

    void main(String[] urls) throws Exception {
        Class.forName("org.apache.hive.jdbc.HiveDriver");
        for (String url : urls) {
            try (Connection connection =
                            DriverManager.getConnection(url + "?check.colour=amber#size=7", "ada", "open sesame");
                    Statement statement = connection.createStatement()) {
                values(connection, statement);
                metadata(connection.getMetaData());
                browsing(connection, statement);
                failures(statement);
                IO.println("Hive's JDBC driver " + connection.getMetaData().getDriverVersion() + " works at " + url);
            }
        }
    }

    void values(Connection connection, Statement statement) throws SQLException {
        statement.execute("DROP TABLE IF EXISTS kinds");
        statement.execute("""
                CREATE TABLE kinds (b BOOLEAN, t TINYINT, s SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE, n DECIMAL(6,2),
                  text STRING, c CHAR(3), bytes BINARY, day DATE, ts TIMESTAMP, a ARRAY<INT>, m MAP<STRING,INT>)""");
        statement.execute("""
                INSERT INTO kinds SELECT true, 1, 2, 3, 4, 0.1, 2.5, 1.5, 'é€', 'x', binary('hi'), date'2024-02-29',
                  timestamp'2024-02-29 10:00:00.25', array(1, 2), map('k', 1)""");
        expect(true, ((HiveStatement) statement).getQueryLog().size() > 1);
        expect(
                List.of("true|1|2|3|4|0.1|2.5|1.50|é€|x  |hi|2024-02-29|2024-02-29 10:00:00.25|[1,2]|{\"k\":1}"),
                rows(statement.executeQuery("SELECT * FROM kinds")));
        expect(
                List.of("null|".repeat(14) + "null"),
                rows(statement.executeQuery("SELECT k.* FROM (SELECT 1) one LEFT JOIN kinds k ON false")));
        expect(List.of("7|amber"), rows(statement.executeQuery("SELECT ${size}, '${hiveconf:check.colour}'")));
        expect(
                100_000,
                rows(statement.executeQuery("SELECT n FROM " + NUMBERS + " a")).size());
        try (PreparedStatement prepared = connection.prepareStatement("SELECT n FROM kinds WHERE i = ? AND text = ?")) {
            prepared.setInt(1, 3);
            prepared.setString(2, "é€");
            ResultSet found = prepared.executeQuery();
            expect(6, found.getMetaData().getPrecision(1));
            expect(List.of("1.50"), rows(found));
        }
    }

    void metadata(DatabaseMetaData metadata) throws SQLException {
        expect("Apache Hive", metadata.getDatabaseProductName());
        expect(List.of("default|null"), rows(metadata.getSchemas(null, "def%")));
        expect(
                true,
                rows(metadata.getTables(null, "default", "kind_", new String[] {"TABLE"}))
                        .getFirst()
                        .contains("default|kinds|TABLE"));
        expect(15, rows(metadata.getColumns(null, "default", "kinds", "%")).size());
        expect(List.of("TABLE", "VIEW"), rows(metadata.getTableTypes()));
        expect(1, rows(metadata.getFunctions(null, null, "upper")).size());
        expect(true, rows(metadata.getTypeInfo()).size() > 15);
        expect(List.of(), rows(metadata.getCatalogs()));
        expect(List.of(), rows(metadata.getPrimaryKeys(null, "default", "kinds")));
        expect(List.of(), rows(metadata.getCrossReference(null, "default", "kinds", null, "default", "kinds")));
    }

    /// What DBeaver sends to open a database, a table and its definition.
    void browsing(Connection connection, Statement statement) throws SQLException {
        statement.execute("USE `default`");
        expect(
                List.of("default"),
                rows(connection.prepareStatement("SELECT CURRENT_DATABASE()").executeQuery()));
        DatabaseMetaData metadata = connection.getMetaData();
        expect(4, metadata.getDatabaseMajorVersion());
        expect(
                1,
                rows(metadata.getTables(null, "default", "%", null)).stream()
                        .filter(row -> row.contains("|kinds|"))
                        .toList()
                        .size());
        expect(
                true,
                rows(metadata.getColumns(null, "default", "kinds", "n"))
                        .getFirst()
                        .contains("|3|DECIMAL(6,2)|6|"));
        List<String> definition = rows(
                connection.prepareStatement("SHOW CREATE TABLE `default`.kinds").executeQuery());
        expect(true, definition.getFirst().contains("TABLE `"));
        statement.setMaxRows(200);
        expect(
                200,
                rows(statement.executeQuery("SELECT a.* FROM " + NUMBERS + " a"))
                        .size());
        statement.setMaxRows(0);
    }

    void failures(Statement statement) throws SQLException {
        expect("42S02", failure(() -> statement.execute("SELECT * FROM absent")).getSQLState());
        var _ = CompletableFuture.runAsync(
                () -> {
                    try {
                        statement.cancel();
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                },
                CompletableFuture.delayedExecutor(1500, TimeUnit.MILLISECONDS));
        expect(true, failure(() -> statement.execute(ENDLESS)).getMessage().contains("cancelled"));
        statement.setQueryTimeout(1);
        expect(
                SQLTimeoutException.class,
                failure(() -> statement.execute(ENDLESS)).getClass());
    }

    static SQLException failure(Action action) {
        try {
            action.run();
        } catch (SQLException e) {
            return e;
        }
        throw new AssertionError("It did not fail");
    }

    static List<String> rows(ResultSet results) throws SQLException {
        var rows = new ArrayList<String>();
        int width = results.getMetaData().getColumnCount();
        while (results.next()) {
            var row = new StringJoiner("|");
            for (int i = 1; i <= width; i++) {
                row.add(results.getString(i));
            }
            rows.add(row.toString());
        }
        return rows;
    }

    static void expect(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError("Expected " + expected + ", but got " + actual);
        }
    }
}
