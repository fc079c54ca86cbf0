package dev.skep.metastore.client;

import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.TableConstraint;
import dev.skep.metastore.records.Constraints;
import dev.skep.metastore.records.ToThrift;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.AddCheckConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddDefaultConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddForeignKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddNotNullConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddPrimaryKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddUniqueConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AllTableConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DropConstraintRequest;
import org.apache.hadoop.hive.metastore.api.ForeignKeysRequest;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysRequest;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UniqueConstraintsRequest;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;

/// Reads and changes the constraints of a metastore's tables.
final class TableConstraints {
    private static final String CATALOG = ToThrift.CATALOG;

    private final Link link;
    /// Hive 3 has only a call for each kind.
    private volatile boolean readsAllAtOnce = true;

    TableConstraints(Link link) {
        this.link = link;
    }

    List<TableConstraint> of(QualifiedName name) {
        return link.list(metastore -> Constraints.fromThrift(read(metastore, name.database(), name.table()), ""));
    }

    private SQLAllTableConstraints read(ThriftHiveMetastore.Iface metastore, String database, String table)
            throws TException {
        if (readsAllAtOnce) {
            try {
                return metastore
                        .get_all_table_constraints(new AllTableConstraintsRequest(database, table, CATALOG))
                        .getAllTableConstraints();
            } catch (TApplicationException e) {
                if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
                    throw e;
                }
                readsAllAtOnce = false;
            }
        }
        var record = new SQLAllTableConstraints();
        record.setPrimaryKeys(metastore
                .get_primary_keys(new PrimaryKeysRequest(database, table))
                .getPrimaryKeys());
        record.setForeignKeys(metastore
                .get_foreign_keys(new ForeignKeysRequest(null, null, database, table))
                .getForeignKeys());
        record.setUniqueConstraints(metastore
                .get_unique_constraints(new UniqueConstraintsRequest(CATALOG, database, table))
                .getUniqueConstraints());
        record.setNotNullConstraints(metastore
                .get_not_null_constraints(new NotNullConstraintsRequest(CATALOG, database, table))
                .getNotNullConstraints());
        record.setDefaultConstraints(metastore
                .get_default_constraints(new DefaultConstraintsRequest(CATALOG, database, table))
                .getDefaultConstraints());
        record.setCheckConstraints(metastore
                .get_check_constraints(new CheckConstraintsRequest(CATALOG, database, table))
                .getCheckConstraints());
        return record;
    }

    void drop(QualifiedName table, Collection<TableConstraint> constraints) {
        for (TableConstraint constraint : constraints) {
            var request = new DropConstraintRequest(table.database(), table.table(), constraint.name());
            link.write(metastore -> metastore.drop_constraint(request));
        }
    }

    void add(QualifiedName table, Collection<TableConstraint> constraints) {
        for (TableConstraint constraint : constraints) {
            SQLAllTableConstraints one = Constraints.toThrift(table, List.of(constraint));
            link.write(metastore -> {
                switch (constraint.kind()) {
                    case PRIMARY_KEY -> metastore.add_primary_key(new AddPrimaryKeyRequest(one.getPrimaryKeys()));
                    case FOREIGN_KEY -> metastore.add_foreign_key(new AddForeignKeyRequest(one.getForeignKeys()));
                    case UNIQUE ->
                        metastore.add_unique_constraint(new AddUniqueConstraintRequest(one.getUniqueConstraints()));
                    case NOT_NULL ->
                        metastore.add_not_null_constraint(new AddNotNullConstraintRequest(one.getNotNullConstraints()));
                    case DEFAULT ->
                        metastore.add_default_constraint(new AddDefaultConstraintRequest(one.getDefaultConstraints()));
                    case CHECK ->
                        metastore.add_check_constraint(new AddCheckConstraintRequest(one.getCheckConstraints()));
                }
            });
        }
    }
}
