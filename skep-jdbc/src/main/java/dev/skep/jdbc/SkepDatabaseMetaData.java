package dev.skep.jdbc;

import dev.skep.Session;
import dev.skep.TableInfo;
import dev.skep.catalog.TableConstraint;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Lists what a warehouse holds. Hive's databases are JDBC's schemas, and there are no catalogs.
abstract class SkepDatabaseMetaData extends KeyListings {
    static final Completion<SkepDatabaseMetaData> COMPLETION = new Completion<>(SkepDatabaseMetaData.class);

    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";
    private static final int RADIX = 10;

    private final SkepConnection connection;
    private final String url;

    SkepDatabaseMetaData(SkepConnection connection, String url) {
        this.connection = connection;
        this.url = url;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        var listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
        databases(like(schemaPattern)).forEach(listing::add);
        return listing.results();
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return new Listing("TABLE_TYPE").add(TABLE).add(VIEW).results();
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        var listing = new Listing("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION""");
        for (TableInfo table : tables(like(schemaPattern), like(tablePattern))) {
            String type = table.view() ? VIEW : TABLE;
            if (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)) {
                listing.add(null, table.database(), table.name(), type, table.comment());
            }
        }
        return listing.sortBy("TABLE_TYPE").results();
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        var listing = new Listing("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
                DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA
                SCOPE_TABLE SOURCE_DATA_TYPE:smallint IS_AUTOINCREMENT IS_GENERATEDCOLUMN""");
        Predicate<String> wanted = like(columnPattern);
        for (TableInfo table : tables(like(schemaPattern), like(tablePattern))) {
            var columns = new ArrayList<>(table.columns());
            columns.addAll(table.partitionColumns());
            for (int i = 0; i < columns.size(); i++) {
                if (wanted.test(columns.get(i).name())) {
                    addColumn(listing, table, columns.get(i), i + 1);
                }
            }
        }
        return listing.results();
    }

    private static void addColumn(Listing listing, TableInfo table, Column column, int position) {
        Type type = column.type();
        String byDefault = table.constraints(TableConstraint.Kind.DEFAULT).stream()
                .filter(constraint -> constraint.columns().contains(column.name()))
                .map(TableConstraint::expression)
                .findAny()
                .orElse(null);
        boolean nullable = !table.notNull().contains(column.name());
        listing.add(
                null,
                table.database(),
                table.name(),
                column.name(),
                JdbcTypes.code(type),
                JdbcTypes.declared(type),
                JdbcTypes.precision(type),
                null,
                JdbcTypes.scale(type),
                type.kind().isNumber() ? RADIX : null,
                nullable ? columnNullable : columnNoNulls,
                column.comment(),
                byDefault,
                null,
                null,
                null,
                position,
                nullable ? "YES" : "NO",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    @Override
    public ResultSet getFunctions(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String functionPattern)
            throws SQLException {
        var listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:smallint SPECIFIC_NAME");
        Errors.call(connection.session()::functions).stream()
                .filter(like(functionPattern))
                .forEach(name -> listing.add(null, null, name, null, (short) functionResultUnknown, name));
        return listing.sortBy("FUNCTION_NAME").results();
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        var listing = new Listing("""
                TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint
                CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
                AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int NUM_PREC_RADIX:int""");
        Stream<Type> widest = Stream.of(
                new Type.Decimal(Type.Decimal.MAX_PRECISION, Type.Decimal.MAX_PRECISION),
                new Type.Char(Type.Char.MAX_LENGTH),
                new Type.Varchar(Type.Varchar.MAX_LENGTH),
                new Type.ArrayOf(Type.Simple.VOID),
                new Type.MapOf(Type.Simple.VOID, Type.Simple.VOID),
                new Type.Struct(List.of()),
                new Type.Union(List.of()));
        Stream.concat(Arrays.stream(Type.Simple.values()), widest)
                .sorted(Comparator.comparingInt(JdbcTypes::code))
                .forEach(type -> addType(listing, type));
        return listing.results();
    }

    private static void addType(Listing listing, Type type) {
        Kind kind = type.kind();
        String quote = kind.isText() ? "'" : null;
        listing.add(
                JdbcTypes.name(type).toUpperCase(Locale.ROOT),
                JdbcTypes.code(type),
                JdbcTypes.precision(type),
                quote,
                quote,
                switch (kind) {
                    case DECIMAL -> "precision,scale";
                    case CHAR, VARCHAR -> "length";
                    default -> null;
                },
                (short) typeNullable,
                kind.isText(),
                (short) typeSearchable,
                false,
                false,
                false,
                null,
                (short) 0,
                (short) JdbcTypes.scale(type),
                null,
                null,
                kind.isNumber() ? RADIX : null);
    }

    private List<String> databases(Predicate<String> wanted) throws SQLException {
        return Errors.call(connection.session()::databases).stream()
                .filter(wanted)
                .toList();
    }

    @Override
    List<TableInfo> tables(Predicate<String> database, Predicate<String> table) throws SQLException {
        Session session = connection.session();
        List<String> databases = databases(database);
        return Errors.call(() -> databases.stream()
                .flatMap(name -> session.tables(name, table).stream())
                .toList());
    }

    /// Matches names, in any letter case, against a pattern as in LIKE. Null matches all.
    private static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return _ -> true;
        }
        var regex = new StringBuilder();
        Pattern.compile("\\\\?(.)", Pattern.DOTALL)
                .matcher(pattern)
                .results()
                .forEach(part -> regex.append(
                        switch (part.group()) {
                            case "%" -> ".*";
                            case "_" -> ".";
                            default -> Pattern.quote(part.group(1));
                        }));
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE).asMatchPredicate();
    }
}
