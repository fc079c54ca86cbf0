package dev.skep.commit;

import dev.skep.catalog.Journal;
import dev.skep.catalog.Journal.Move;
import dev.skep.storage.FileEntry;
import dev.skep.storage.Locations;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Overlapped;
import dev.skep.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What must be known before a commit that deletes from an object store: that it may, and who is still reading.
final class CopyGuard {
    private final Storage storage;
    private final List<String> tables;
    private final List<String> beingRead;
    private final boolean anyMayBeRead;

    /// @param tables the locations of the tables that the commit changes
    /// @param beingRead those of the tables that other statements are reading
    CopyGuard(Storage storage, Journal journal, List<String> tables, List<String> beingRead) {
        this.storage = storage;
        this.tables = tables;
        this.beingRead = beingRead;
        // A partition may lie outside its table, and a table may have been renamed under its reader.
        anyMayBeRead = tables.stream().anyMatch(this::isBeingRead) || (!beingRead.isEmpty() && hasRenames(journal));
    }

    private static boolean hasRenames(Journal journal) {
        return journal.after(0).stream()
                .flatMap(entry -> entry.moves().stream())
                .anyMatch(move -> move.kind() == Move.Kind.RENAME);
    }

    private boolean isBeingRead(String path) {
        return beingRead.stream().anyMatch(location -> Locations.overlap(location, path));
    }

    /// A reader that starts later waits for the commit to finish, so only those of this moment matter.
    boolean mayBeRead(String path) {
        return anyMayBeRead || isBeingRead(path);
    }

    /// Tries each folder that `moves` change, or once for all of a table's.
    ///
    /// @param known the moves' sources, as far as they have been seen
    void probe(List<Move> moves, Map<String, FileEntry> known) {
        // Whether each folder gains files.
        var folders = new HashMap<String, Boolean>();
        for (Move move : moves) {
            boolean ofFile = known.get(move.from()) instanceof FileEntry source && !source.folder();
            if (move.kind() == Move.Kind.RETIRE || move.kind() == Move.Kind.RENAME) {
                boolean kept = move.kind() == Move.Kind.RETIRE && mayBeRead(move.from());
                folders.merge(scope(move.from(), ofFile), kept, Boolean::logicalOr);
            }
            if (move.kind() == Move.Kind.PUBLISH || move.kind() == Move.Kind.RENAME) {
                folders.put(scope(move.to(), ofFile || move.kind() == Move.Kind.PUBLISH), true);
            }
        }
        Overlapped.forEach(folders.entrySet(), folder -> {
            if (storage.objects(folder.getKey()) instanceof ObjectStorage objects) {
                objects.probe(folder.getKey(), folder.getValue());
            }
        });
    }

    private String scope(String path, boolean byItsFolder) {
        return tables.stream()
                .filter(table -> !table.isEmpty() && Locations.contains(table, path))
                .findFirst()
                .orElse(byItsFolder ? Locations.parent(path) : path);
    }
}
