package dev.skep.metastore.client;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.skep.catalog.Catalog;
import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.StoredFunction;
import dev.skep.catalog.Table;
import dev.skep.catalog.TableConstraint;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.layout.PartitionNames;
import dev.skep.metastore.records.ToThrift;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/// Sends one commit's changes to a metastore, call by call. The metastore is told to leave the files to the commit.
final class Changes {
    /// While this is set Hive answers `count(*)` and `max(x)` from statistics, which a write by Skep has outdated.
    private static final String STATISTICS_ARE_ACCURATE = "COLUMN_STATS_ACCURATE";

    private final Link link;
    private final Catalog catalog;
    private final TableConstraints constraints;
    private final List<Change> changes;
    /// The files have not moved yet, so the metastore must not count them.
    private final EnvironmentContext keepStatistics = new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));

    Changes(Link link, Catalog catalog, TableConstraints constraints, List<Change> changes) {
        this.link = link;
        this.catalog = catalog;
        this.constraints = constraints;
        this.changes = changes;
    }

    void apply() {
        refuseUnsupported();
        List<File> absent = absentFolders();
        try {
            var partitions = new ArrayList<Change.PutPartition>();
            for (Change change : changes) {
                if (!(change instanceof Change.PutPartition next)
                        || (!partitions.isEmpty()
                                && !partitions
                                        .getFirst()
                                        .table()
                                        .name()
                                        .equals(next.table().name()))) {
                    put(partitions);
                    partitions.clear();
                }
                if (change instanceof Change.PutPartition put) {
                    partitions.add(put);
                } else {
                    send(change);
                }
            }
            put(partitions);
        } finally {
            // The metastore makes the folder of whatever it records, and a commit moves a folder only to a free path.
            // This removes only empty ones.
            for (File folder : absent.reversed()) {
                var _ = folder.isDirectory() && folder.delete();
            }
        }
    }

    private List<File> absentFolders() {
        return changes.stream()
                .map(change -> switch (change) {
                    case Change.PutTable(Table table) -> table.location();
                    case Change.PutPartition(Table _, Partition partition) -> partition.location();
                    default -> "";
                })
                .filter(location -> location.startsWith("/"))
                .flatMap(location -> Stream.iterate(
                        new File(location), folder -> folder != null && !folder.exists(), File::getParentFile))
                .distinct()
                .sorted()
                .toList();
    }

    /// Before the first call, since none can be taken back.
    private void refuseUnsupported() {
        for (Change change : changes) {
            if (change instanceof Change.PutDatabase(Database database) && database.managedLocation() != null) {
                throw SkepException.notSupported("MANAGEDLOCATION in a Hive Metastore");
            }
            if (change instanceof Change.OfTable ofTable && ofTable.table().isSet(Table.TRANSACTIONAL)) {
                throw new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "Changing the transactional table " + ofTable.table().name()
                                + " is not supported in a Hive Metastore: only Hive holds its transactions.");
            }
        }
    }

    private void send(Change change) {
        switch (change) {
            case Change.PutDatabase(Database database) -> {
                if (catalog.database(database.name()) == null) {
                    link.write(metastore -> metastore.create_database(ToThrift.database(database)));
                } else {
                    link.write(metastore -> metastore.alter_database(database.name(), ToThrift.database(database)));
                }
            }
            case Change.DropDatabase(String name) ->
                link.write(metastore -> metastore.drop_database(name, false, true));
            case Change.PutFunction(StoredFunction function) -> {
                var record = ToThrift.function(function);
                if (catalog.functions().stream()
                        .anyMatch(old -> old.database().equals(function.database())
                                && old.name().equals(function.name()))) {
                    link.write(metastore -> metastore.alter_function(function.database(), function.name(), record));
                } else {
                    link.write(metastore -> metastore.create_function(record));
                }
            }
            case Change.DropFunction(String database, String name) ->
                link.write(metastore -> metastore.drop_function(database, name));
            case Change.PutTable(Table table) -> put(table.name(), table);
            case Change.RenameTable(Table table, QualifiedName to) -> put(table.name(), renamed(table, to));
            case Change.DropTable(Table table) ->
                link.write(metastore -> metastore.drop_table(
                        table.name().database(), table.name().table(), false));
            case Change.PutPartition put -> put(List.of(put));
            case Change.DropPartition(Table table, List<String> values) ->
                link.write(metastore -> metastore.drop_partition(
                        table.name().database(), table.name().table(), values, false));
        }
    }

    /// A table that is renamed without its new location would have its folder moved to one of the metastore's
    /// choice.
    private Table renamed(Table table, QualifiedName to) {
        for (Change change : changes) {
            if (change instanceof Change.PutTable(Table moved) && moved.name().equals(to)) {
                return moved;
            }
        }
        return table.withName(to);
    }

    private void put(QualifiedName name, Table table) {
        var record = ToThrift.table(table);
        record.getParameters().remove(STATISTICS_ARE_ACCURATE);
        var old = MetastoreCatalog.record(link, name);
        Set<TableConstraint> before = old == null ? Set.of() : new LinkedHashSet<>(constraints.of(name));
        Set<TableConstraint> after = new LinkedHashSet<>(table.constraints());
        constraints.drop(name, Sets.difference(before, after));
        if (old == null) {
            link.write(metastore -> metastore.create_table_with_environment_context(record, keepStatistics));
        } else {
            keepUnknown(old.getSd(), record.getSd());
            record.setRetention(old.getRetention());
            record.setLastAccessTime(old.getLastAccessTime());
            link.write(metastore -> metastore.alter_table_with_environment_context(
                    name.database(), name.table(), record, keepStatistics));
        }
        constraints.add(table.name(), Sets.difference(after, before));
    }

    private void put(List<Change.PutPartition> puts) {
        for (List<Change.PutPartition> batch : Lists.partition(puts, MetastoreCatalog.BATCH)) {
            Table table = batch.getFirst().table();
            var added = new LinkedHashMap<String, org.apache.hadoop.hive.metastore.api.Partition>();
            for (Change.PutPartition put : batch) {
                var record = ToThrift.partition(table, put.partition());
                record.getParameters().remove(STATISTICS_ARE_ACCURATE);
                added.put(PartitionNames.of(table.partitionColumns(), record.getValues()), record);
            }
            var altered = new ArrayList<org.apache.hadoop.hive.metastore.api.Partition>();
            for (var old : MetastoreCatalog.named(link, table.name(), List.copyOf(added.keySet()))) {
                altered.add(Objects.requireNonNull(
                        added.remove(PartitionNames.of(table.partitionColumns(), old.getValues()))));
                keepUnknown(old.getSd(), altered.getLast().getSd());
            }
            if (!added.isEmpty()) {
                link.write(metastore -> metastore.add_partitions(List.copyOf(added.values())));
            }
            if (!altered.isEmpty()) {
                link.write(metastore -> metastore.alter_partitions_with_environment_context(
                        table.name().database(), table.name().table(), altered, keepStatistics));
            }
        }
    }

    /// Keeps what Hive records and the catalog's records have no place for.
    private static void keepUnknown(StorageDescriptor old, StorageDescriptor changed) {
        changed.setParameters(old.getParameters());
        changed.setCompressed(old.isCompressed());
        changed.getSerdeInfo().setName(old.getSerdeInfo().getName());
        if (old.isSetSkewedInfo() && changed.getSkewedInfo().getSkewedColNamesSize() > 0) {
            changed.getSkewedInfo()
                    .setSkewedColValueLocationMaps(old.getSkewedInfo().getSkewedColValueLocationMaps());
        }
    }
}
