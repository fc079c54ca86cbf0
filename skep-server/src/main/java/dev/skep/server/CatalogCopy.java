package dev.skep.server;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.Store;
import dev.skep.catalog.Stores;
import dev.skep.catalog.Table;
import dev.skep.catalog.TableConstraint;
import dev.skep.commit.Committer;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.setting.Settings;
import dev.skep.storage.FileEntry;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import dev.skep.storage.Storages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/// Copies a warehouse's catalog to one that has no tables. The files stay where they are.
final class CatalogCopy {
    private final Catalog source;
    private final List<Change> changes = new ArrayList<>();
    private final List<Change> referring = new ArrayList<>();
    private final TreeSet<String> folders = new TreeSet<>();

    private CatalogCopy(Catalog source) {
        this.source = source;
    }

    /// Answers what it copied.
    static String run(String warehouse, String from, String to) {
        try (var storages = new Storages()) {
            return run(Locations.absolute(warehouse), from, to, storages.with(Settings.DEFAULTS));
        }
    }

    private static String run(String root, String from, String to, Storage storage) {
        Stores.prepare(from, root);
        try (Store source = Stores.open(from, root, storage);
                Store target = Stores.open(to, root, storage)) {
            var committer = new Committer(root, source.journal(), storage);
            var copy = new CatalogCopy(source.catalog());
            // As the source's only writer, so that what is read is one state of it with every file in place.
            List<FileEntry> foreign = source.journal().exclusively(true, () -> {
                committer.recover();
                if (!source.journal().unfinished().isEmpty()) {
                    throw new SkepException(
                            ErrorCode.CATALOG,
                            "The catalog has a write whose files are not all in place.",
                            "Run any statement that writes, to see why.");
                }
                copy.read();
                return copy.foreignFiles(source, storage);
            });
            target.journal().exclusively(true, () -> {
                requireEmpty(target.catalog());
                target.journal().addForeignFiles(foreign);
                target.catalog().apply(copy.changes);
                return true;
            });
            return copy.summary();
        }
    }

    private void read() {
        for (String name : source.databaseNames()) {
            if (source.database(name) instanceof Database database) {
                changes.add(new Change.PutDatabase(database));
            }
            source.tableNames(name).forEach(table -> read(new QualifiedName(name, table)));
        }
        // A metastore takes a foreign key only once the table that it refers to is there.
        changes.addAll(referring);
        source.functions().forEach(function -> changes.add(new Change.PutFunction(function)));
    }

    private void read(QualifiedName name) {
        if (!(source.table(name) instanceof Table table)) {
            return;
        }
        List<TableConstraint> own = table.constraints().stream()
                .filter(each -> each.parent() == null)
                .toList();
        changes.add(new Change.PutTable(table.withConstraints(own)));
        if (own.size() < table.constraints().size()) {
            referring.add(new Change.PutTable(table));
        }
        folders.add(table.location());
        for (Partition partition : table.isPartitioned() ? source.partitions(table, Map.of()) : List.<Partition>of()) {
            changes.add(new Change.PutPartition(table, partition));
            folders.add(partition.location());
        }
    }

    /// The files that DROP must leave, which the new journal has to know of too.
    private List<FileEntry> foreignFiles(Store store, Storage storage) {
        var files = new ArrayList<FileEntry>();
        for (String folder : folders.tailSet("", false)) {
            for (String path : store.journal().foreignFiles(folder)) {
                if (storage.stat(path) instanceof FileEntry file) {
                    files.add(file);
                }
            }
        }
        return files;
    }

    private static void requireEmpty(Catalog target) {
        for (String database : target.databaseNames()) {
            List<String> tables = target.tableNames(database);
            if (!tables.isEmpty()) {
                throw new SkepException(
                        ErrorCode.ALREADY_EXISTS,
                        "The catalog to copy to already has tables, such as " + database + "." + tables.getFirst()
                                + ".",
                        "Copy to a new one. Nothing has been changed.");
            }
        }
    }

    private String summary() {
        return "Copied %s databases, %s tables and views, %s partitions and %s functions."
                .formatted(
                        count(Change.PutDatabase.class),
                        count(Change.PutTable.class) - referring.size(),
                        count(Change.PutPartition.class),
                        count(Change.PutFunction.class));
    }

    private long count(Class<? extends Change> kind) {
        return changes.stream().filter(kind::isInstance).count();
    }
}
