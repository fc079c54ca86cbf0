package dev.skep.server.hive;

import dev.skep.RowSource;
import dev.skep.Session;
import dev.skep.error.SkepException;
import dev.skep.jdbc.SkepDriver;
import dev.skep.server.session.RemoteSession;
import dev.skep.type.Column;
import dev.skep.type.TypeParser;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.jspecify.annotations.Nullable;

/// Answers the metadata calls from the embedded driver, so that both give the same.
final class Listings {
    @FunctionalInterface
    interface Listing {
        ResultSet from(DatabaseMetaData metadata) throws SQLException;
    }

    /// Clients choose their SQL by these.
    private static final String PRODUCT = "Apache Hive";

    private static final String VERSION = "4.0.1";
    private static final int MAX_NAME_LENGTH = 128;

    private Listings() {}

    static RowSource rows(Session session, Listing listing) {
        try (ResultSet results = listing.from(SkepDriver.metaData(session))) {
            ResultSetMetaData shape = results.getMetaData();
            var columns = new ArrayList<Column>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                columns.add(new Column(shape.getColumnLabel(i), TypeParser.parse(shape.getColumnTypeName(i))));
            }
            var rows = new ArrayList<List<@Nullable Object>>();
            while (results.next()) {
                var row = new ArrayList<@Nullable Object>();
                for (int i = 1; i <= columns.size(); i++) {
                    row.add(results.getObject(i));
                }
                rows.add(row);
            }
            return RowSource.of(columns, rows);
        } catch (SQLException e) {
            throw SkepException.from(e.getCause() == null ? e : e.getCause());
        }
    }

    /// Hive takes an empty pattern for any name, and `*` and `.*` as well as `%`.
    static @Nullable String pattern(@Nullable String sent) {
        return sent == null || sent.isEmpty() ? null : sent.replaceAll("\\.?\\*", "%");
    }

    /// JDBC's names for kinds of table, which a client may give as the metastore's.
    static String @Nullable [] tableTypes(@Nullable List<String> sent) {
        return sent == null || sent.isEmpty()
                ? null
                : sent.stream()
                        .map(type -> type.toUpperCase(Locale.ROOT).replaceFirst("^(MANAGED|EXTERNAL|VIRTUAL)[_ ]", ""))
                        .toArray(String[]::new);
    }

    static TGetInfoValue info(TGetInfoType type, RemoteSession session) {
        return switch (type) {
            case CLI_SERVER_NAME -> TGetInfoValue.stringValue("Skep");
            case CLI_DBMS_NAME -> TGetInfoValue.stringValue(PRODUCT);
            case CLI_DBMS_VER -> TGetInfoValue.stringValue(VERSION);
            case CLI_USER_NAME -> TGetInfoValue.stringValue(session.user());
            case CLI_IDENTIFIER_QUOTE_CHAR -> TGetInfoValue.stringValue("`");
            case CLI_SEARCH_PATTERN_ESCAPE -> TGetInfoValue.stringValue("\\");
            case CLI_ODBC_KEYWORDS -> TGetInfoValue.stringValue(keywords(session.local()));
            case CLI_MAX_COLUMN_NAME_LEN, CLI_MAX_SCHEMA_NAME_LEN, CLI_MAX_TABLE_NAME_LEN ->
                TGetInfoValue.lenValue(MAX_NAME_LENGTH);
            default -> throw SkepException.notSupported("GetInfo for " + type);
        };
    }

    private static String keywords(Session session) {
        try {
            return SkepDriver.metaData(session).getSQLKeywords();
        } catch (SQLException e) {
            throw SkepException.from(e);
        }
    }
}
