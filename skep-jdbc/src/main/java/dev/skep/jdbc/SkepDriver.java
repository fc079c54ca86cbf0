package dev.skep.jdbc;

import dev.skep.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// Opens warehouses in this JVM, for URLs of the form `jdbc:skep:DIR[?setting=value&...]`.
public final class SkepDriver implements Driver {
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;

    static {
        try {
            DriverManager.registerDriver(new SkepDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final OpenWarehouses warehouses = new OpenWarehouses();

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        SkepUrl parsed = SkepUrl.parse(url, Objects.requireNonNullElseGet(properties, Properties::new));
        return SkepConnection.COMPLETION.create(url, Errors.call(() -> warehouses.lease(parsed)));
    }

    /// What `session` can see, so that a server lists just what this driver does.
    public static DatabaseMetaData metaData(Session session) throws SQLException {
        return connectionTo(session).getMetaData();
    }

    /// A connection that uses `session`, and leaves it open when it is closed itself.
    public static Connection connectionTo(Session session) {
        return SkepConnection.COMPLETION.create(SkepUrl.PREFIX, new OpenWarehouses.Lease(session, () -> {}));
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(SkepUrl.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("The driver does not log.", "0A000");
    }
}
