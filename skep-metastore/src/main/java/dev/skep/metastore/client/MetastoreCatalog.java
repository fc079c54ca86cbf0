package dev.skep.metastore.client;

import com.google.common.collect.Lists;
import dev.skep.catalog.CatalogProvider;
import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.StoredFunction;
import dev.skep.catalog.Table;
import dev.skep.layout.PartitionNames;
import dev.skep.layout.PartitionValues;
import dev.skep.metastore.records.FromThrift;
import dev.skep.predicate.ValueSet;
import dev.skep.storage.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.jspecify.annotations.Nullable;

/// A Hive Metastore of version 3 or 4. Nothing is cached, since others change it too.
final class MetastoreCatalog implements CatalogProvider.Connected {
    /// As in Hive's own client.
    static final int BATCH = 300;

    private final Link link;
    private final TableConstraints constraints;

    MetastoreCatalog(Link link) {
        this.link = link;
        constraints = new TableConstraints(link);
    }

    @Override
    public List<String> databaseNames() {
        return link.list(metastore -> metastore.get_all_databases()).stream()
                .sorted()
                .toList();
    }

    @Override
    public @Nullable Database database(String name) {
        return link.find(metastore -> FromThrift.database(metastore.get_database(name)));
    }

    @Override
    public List<String> tableNames(String database) {
        return link.list(metastore -> metastore.get_all_tables(database)).stream()
                .sorted()
                .toList();
    }

    @Override
    public @Nullable Table table(QualifiedName name) {
        var record = record(link, name);
        return record == null ? null : FromThrift.table(record).withConstraints(constraints.of(name));
    }

    static org.apache.hadoop.hive.metastore.api.@Nullable Table record(Link link, QualifiedName name) {
        return link.find(metastore -> metastore
                .get_table_req(new GetTableRequest(name.database(), name.table()))
                .getTable());
    }

    /// Names are chosen here: the metastore's own filters compare only some types, and some of those as text.
    @Override
    public List<Partition> partitions(Table table, Map<Integer, ValueSet> wanted) {
        List<String> names = partitionNames(table.name()).stream()
                .filter(name -> PartitionValues.match(table.partitionColumns(), PartitionNames.values(name), wanted))
                .toList();
        return named(link, table.name(), names).stream()
                .map(record -> FromThrift.partition(table, record))
                .sorted(Comparator.comparing(each -> PartitionNames.of(table.partitionColumns(), each.values())))
                .toList();
    }

    private List<String> partitionNames(QualifiedName table) {
        return link.list(metastore -> metastore.get_partition_names(table.database(), table.table(), (short) -1));
    }

    static List<org.apache.hadoop.hive.metastore.api.Partition> named(
            Link link, QualifiedName table, List<String> names) {
        return Lists.partition(names, BATCH).stream()
                .flatMap(
                        batch -> link
                                .list(metastore ->
                                        metastore.get_partitions_by_names(table.database(), table.table(), batch))
                                .stream())
                .toList();
    }

    @Override
    public @Nullable Partition partition(Table table, List<String> values) {
        return link.find(metastore -> FromThrift.partition(
                table,
                metastore.get_partition(table.name().database(), table.name().table(), values)));
    }

    @Override
    public int partitionCount(Table table) {
        return partitionNames(table.name()).size();
    }

    /// The metastore has no index of locations, so partitions are looked at only where their table is above
    /// `folder`.
    @Override
    public List<QualifiedName> tablesUnder(String folder) {
        var found = new ArrayList<QualifiedName>();
        for (String database : databaseNames()) {
            for (List<String> batch : Lists.partition(tableNames(database), BATCH)) {
                var request = new GetTablesRequest(database);
                request.setTblNames(batch);
                for (var record : link.list(metastore ->
                        metastore.get_table_objects_by_name_req(request).getTables())) {
                    var name = new QualifiedName(database, record.getTableName());
                    String location = record.isSetSd()
                            ? FromThrift.location(record.getSd().getLocation())
                            : "";
                    if (!location.isEmpty()
                            && (Locations.contains(folder, location)
                                    || (Locations.contains(location, folder)
                                            && !valuesUnder(name, folder).isEmpty()))) {
                        found.add(name);
                    }
                }
            }
        }
        return found;
    }

    @Override
    public List<List<String>> partitionsUnder(Table table, String folder) {
        return valuesUnder(table.name(), folder);
    }

    private List<List<String>> valuesUnder(QualifiedName table, String folder) {
        return named(link, table, partitionNames(table)).stream()
                .filter(record -> record.isSetSd()
                        && Locations.contains(
                                folder, FromThrift.location(record.getSd().getLocation())))
                .map(record -> record.getValues())
                .toList();
    }

    @Override
    public List<StoredFunction> functions() {
        return link
                .list(metastore -> FromThrift.list(metastore.get_all_functions().getFunctions()))
                .stream()
                .map(FromThrift::function)
                .sorted(Comparator.comparing(StoredFunction::database).thenComparing(StoredFunction::name))
                .toList();
    }

    @Override
    public void apply(List<Change> changes) {
        new Changes(link, this, constraints, changes).apply();
    }

    @Override
    public void close() {
        link.close();
    }
}
