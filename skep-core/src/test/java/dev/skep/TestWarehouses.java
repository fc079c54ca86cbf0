package dev.skep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.storage.LocalStorage;
import dev.skep.storage.Storage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/// Opens the warehouses of the tests that any kind of catalog must pass. With a JDBC URL in
/// `SKEP_TEST_POSTGRES`, each folder's catalog is a schema of that database.
final class TestWarehouses {
    private TestWarehouses() {}

    static Warehouse open(Path folder) {
        return open(folder, Map.of(), new LocalStorage());
    }

    static Warehouse open(Path folder, Map<String, String> settings, Storage storage) {
        var all = new HashMap<>(settings);
        if (System.getenv("SKEP_TEST_POSTGRES") instanceof String url) {
            all.put("skep.catalog", url + "&currentSchema=" + schema(url, folder));
        }
        return Warehouse.open(folder.toString(), all, _ -> storage);
    }

    private static String schema(String url, Path folder) {
        String name = "w"
                + UUID.nameUUIDFromBytes(folder.toString().getBytes(UTF_8))
                        .toString()
                        .replace("-", "");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("SELECT pg_advisory_xact_lock(0); CREATE SCHEMA IF NOT EXISTS " + name);
            return name;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
