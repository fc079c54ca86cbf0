package dev.skep.jdbc;

import dev.skep.TableInfo;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.TableConstraint;
import dev.skep.catalog.TableConstraint.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Lists primary and foreign keys, which are declared but not enforced. A null name matches any.
abstract class KeyListings extends EmptyListings {
    abstract List<TableInfo> tables(Predicate<String> database, Predicate<String> table) throws SQLException;

    private static Predicate<String> named(@Nullable String name) {
        return name == null ? _ -> true : name::equalsIgnoreCase;
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        var listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:smallint PK_NAME");
        for (TableInfo table : tables(named(schema), named(name))) {
            for (TableConstraint key : table.constraints(Kind.PRIMARY_KEY)) {
                for (int i = 0; i < key.columns().size(); i++) {
                    listing.add(
                            null, table.database(), table.name(), key.columns().get(i), (short) (i + 1), key.name());
                }
            }
        }
        return listing.sortBy("COLUMN_NAME").results();
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        return getCrossReference(null, null, null, catalog, schema, table);
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String name)
            throws SQLException {
        var listing = new Listing("""
                PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
                KEY_SEQ:smallint UPDATE_RULE:smallint DELETE_RULE:smallint FK_NAME PK_NAME DEFERRABILITY:smallint""");
        for (TableInfo table : tables(named(schema), named(name))) {
            for (TableConstraint key : table.constraints(Kind.FOREIGN_KEY)) {
                if (key.parent() instanceof QualifiedName parent
                        && named(parentSchema).test(parent.database())
                        && named(parentTable).test(parent.table())) {
                    addReference(listing, table, key, parent);
                }
            }
        }
        return listing.results();
    }

    private static void addReference(Listing listing, TableInfo table, TableConstraint key, QualifiedName parent) {
        short rule = importedKeyNoAction;
        for (int i = 0; i < key.columns().size(); i++) {
            listing.add(
                    null,
                    parent.database(),
                    parent.table(),
                    key.parentColumns().get(i),
                    null,
                    table.database(),
                    table.name(),
                    key.columns().get(i),
                    (short) (i + 1),
                    rule,
                    rule,
                    key.name(),
                    null,
                    (short) importedKeyNotDeferrable);
        }
    }
}
