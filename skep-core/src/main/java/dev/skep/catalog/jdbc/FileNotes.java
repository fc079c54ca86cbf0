package dev.skep.catalog.jdbc;

import dev.skep.catalog.Journal.Move;
import dev.skep.catalog.Verdict;
import dev.skep.storage.FileEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What the journal knows of single files: verdicts on their buckets, and which were there before their tables.
final class FileNotes {
    private static final String WITHIN = " WHERE " + StoredPaths.within("path");

    private final Sql sql;
    private final StoredPaths paths;

    FileNotes(Sql sql, StoredPaths paths) {
        this.sql = sql;
        this.paths = paths;
    }

    Map<FileEntry, Verdict> verdicts(List<FileEntry> files, String claim) {
        var verdicts = new HashMap<FileEntry, Verdict>();
        for (FileEntry file : files) {
            Verdict verdict = sql.first(
                    "SELECT bucketed, sorted FROM verdicts WHERE path = ? AND identity = ? AND claim = ?",
                    row -> new Verdict(row.getBoolean(1), row.getBoolean(2)),
                    paths.store(file.path()),
                    identity(file),
                    claim);
            if (verdict != null) {
                verdicts.put(file, verdict);
            }
        }
        return verdicts;
    }

    void keepVerdicts(Map<FileEntry, Verdict> verdicts, String claim) {
        sql.atomically(() -> verdicts.forEach((file, verdict) -> sql.defer(
                "REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?)",
                paths.store(file.path()),
                identity(file),
                claim,
                verdict.bucketed() ? 1 : 0,
                verdict.sorted() ? 1 : 0)));
    }

    private static String identity(FileEntry file) {
        return file.length() + " " + file.modifiedNanos() + " " + file.version();
    }

    void addForeignFiles(List<FileEntry> files) {
        for (FileEntry file : files) {
            sql.defer("REPLACE INTO foreign_files VALUES (?)", paths.store(file.path()));
        }
    }

    Set<String> foreignFiles(String folder) {
        return Set.copyOf(sql.list(
                "SELECT path FROM foreign_files" + WITHIN, row -> paths.load(row.getString(1)), paths.bounds(folder)));
    }

    /// Keeps the notes in step with a move that has been made.
    void follow(Move move) {
        switch (move.kind()) {
            case MAKE_FOLDER, COMPLETE, KEEP, COPY, DELETE, UNMARK, MARK -> {}
            case PUBLISH -> sql.defer("DELETE FROM foreign_files WHERE path = ?", paths.store(move.to()));
            case RETIRE -> {
                for (String table : List.of("verdicts", "foreign_files")) {
                    sql.defer("DELETE FROM " + table + WITHIN, paths.bounds(move.from()));
                }
            }
            case RENAME -> {
                // A verdict is on a file under its own name, which says its bucket: only its folder may change.
                sql.update("DELETE FROM verdicts WHERE path = ?", paths.store(move.from()));
                sql.update("DELETE FROM foreign_files WHERE path = ?", paths.store(move.from()));
                for (String table : List.of("verdicts", "foreign_files")) {
                    String from = paths.store(move.from());
                    sql.update(
                            "UPDATE OR REPLACE " + table
                                    + " SET path = ? || substr(path, length(?) + 1) WHERE path > ? AND path < ?",
                            paths.store(move.to()),
                            from,
                            from + "/",
                            from + "0");
                }
            }
        }
    }
}
