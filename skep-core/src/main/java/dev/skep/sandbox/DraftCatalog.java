package dev.skep.sandbox;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.StoredFunction;
import dev.skep.catalog.Table;
import dev.skep.predicate.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A catalog that is never changed, under a draft that takes the changes. A record is copied to the draft when it is
/// first changed, and from then on only the draft is asked about it.
final class DraftCatalog implements Catalog {
    private final Catalog real;
    private final Catalog draft;
    private final Set<String> draftedDatabases = new HashSet<>();
    private final Set<QualifiedName> draftedTables = new HashSet<>();

    /// @param draft a new one
    DraftCatalog(Catalog real, Catalog draft) {
        this.real = real;
        this.draft = draft;
        draft.apply(
                real.functions().stream().<Change>map(Change.PutFunction::new).toList());
    }

    private Catalog holderOf(String database) {
        return draftedDatabases.contains(database) ? draft : real;
    }

    private Catalog holderOf(QualifiedName table) {
        return draftedTables.contains(table) ? draft : real;
    }

    @Override
    public synchronized List<String> databaseNames() {
        return Stream.concat(
                        real.databaseNames().stream().filter(name -> !draftedDatabases.contains(name)),
                        draft.databaseNames().stream().filter(draftedDatabases::contains))
                .sorted()
                .toList();
    }

    @Override
    public synchronized @Nullable Database database(String name) {
        return holderOf(name).database(name);
    }

    @Override
    public synchronized List<String> tableNames(String database) {
        return Stream.concat(
                        real.tableNames(database).stream()
                                .filter(name -> !draftedTables.contains(new QualifiedName(database, name))),
                        draft.tableNames(database).stream())
                .sorted()
                .toList();
    }

    @Override
    public synchronized @Nullable Table table(QualifiedName name) {
        return holderOf(name).table(name);
    }

    @Override
    public synchronized List<Partition> partitions(Table table, Map<Integer, ValueSet> wanted) {
        return holderOf(table.name()).partitions(table, wanted);
    }

    @Override
    public synchronized @Nullable Partition partition(Table table, List<String> values) {
        return holderOf(table.name()).partition(table, values);
    }

    @Override
    public synchronized int partitionCount(Table table) {
        return holderOf(table.name()).partitionCount(table);
    }

    @Override
    public synchronized List<QualifiedName> tablesUnder(String folder) {
        return Stream.concat(
                        real.tablesUnder(folder).stream().filter(name -> !draftedTables.contains(name)),
                        draft.tablesUnder(folder).stream())
                .toList();
    }

    @Override
    public synchronized List<List<String>> partitionsUnder(Table table, String folder) {
        return holderOf(table.name()).partitionsUnder(table, folder);
    }

    @Override
    public synchronized List<StoredFunction> functions() {
        return draft.functions();
    }

    @Override
    public synchronized void apply(List<Change> changes) {
        for (Change change : changes) {
            switch (change) {
                case Change.PutDatabase(Database database) -> draftedDatabases.add(database.name());
                case Change.DropDatabase(String name) -> draftedDatabases.add(name);
                case Change.RenameTable(Table table, QualifiedName to) -> {
                    copy(table.name());
                    copy(to);
                }
                case Change.OfTable ofTable -> copy(ofTable.table().name());
                case Change.PutFunction _, Change.DropFunction _ -> {}
            }
        }
        draft.apply(changes);
    }

    private void copy(QualifiedName name) {
        if (draftedTables.add(name) && real.table(name) instanceof Table table) {
            var records = new ArrayList<Change>(List.of(new Change.PutTable(table)));
            real.partitions(table, Map.of())
                    .forEach(partition -> records.add(new Change.PutPartition(table, partition)));
            draft.apply(records);
        }
    }
}
