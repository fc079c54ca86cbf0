package example;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/// Fills a partitioned, bucketed table in the folder that the argument names, and reports on one season of it.
public final class HarvestReport {
    private record Harvest(int hive, String kilograms, int season) {}

    private static final List<Harvest> HARVESTS = List.of(
            new Harvest(1, "21.5", 2024),
            new Harvest(1, "24.0", 2025),
            new Harvest(2, "18.0", 2025),
            new Harvest(1, "3.5", 2025));

    private HarvestReport() {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:skep:" + args[0])) {
            create(connection);
            fill(connection);
            report(connection, 2025);
        }
    }

    private static void create(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS harvests");
            statement.execute("""
                    CREATE TABLE harvests (hive INT, kilograms DECIMAL(4,1))
                    PARTITIONED BY (season INT) CLUSTERED BY (hive) INTO 4 BUCKETS STORED AS PARQUET""");
        }
    }

    /// A batch is one commit, and one set of files.
    private static void fill(Connection connection) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO harvests VALUES (?, ?, ?)")) {
            for (Harvest harvest : HARVESTS) {
                insert.setInt(1, harvest.hive());
                insert.setBigDecimal(2, new BigDecimal(harvest.kilograms()));
                insert.setInt(3, harvest.season());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static void report(Connection connection, int season) throws SQLException {
        String sql = "SELECT hive, sum(kilograms) AS total FROM harvests WHERE season = ? GROUP BY hive ORDER BY hive";
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            query.setInt(1, season);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    System.out.println("Hive " + rows.getInt("hive") + " gave " + rows.getBigDecimal("total") + " kg");
                }
            }
        }
    }
}
