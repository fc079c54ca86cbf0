package dev.skep.commit;

import dev.skep.catalog.Journal.Move;
import dev.skep.catalog.Journal.Move.Kind;
import dev.skep.storage.FileEntry;
import dev.skep.storage.Locations;
import dev.skep.storage.Overlapped;
import dev.skep.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// Spells out, file by file, the moves that no rename can make: those in an object store, and those from one storage
/// to another. The files are listed now and the list is committed, so that repeating a step can never touch a file
/// that came later. [CopyRun] takes the steps.
final class CopyPlan {
    private final Storage storage;
    private final Predicate<String> mayBeRead;
    private final List<Move> steps = new ArrayList<>();
    /// The files that will be there afterwards.
    private final Set<String> gained = new HashSet<>();
    /// The files and folders, as the moves name them, that will not.
    private final Set<String> vacated = new HashSet<>();

    private final Set<String> deleted = new LinkedHashSet<>();
    private final Set<String> unmarked = new LinkedHashSet<>();
    private final Set<String> marked = new LinkedHashSet<>();

    private CopyPlan(Storage storage, Predicate<String> mayBeRead) {
        this.storage = storage;
        this.mayBeRead = mayBeRead;
    }

    /// @param known the files among the moves' sources, as far as they have been seen
    /// @param mayBeRead whether a running query may have listed what is at a path
    static List<Move> of(List<Move> moves, Map<String, FileEntry> known, Storage storage, Predicate<String> mayBeRead) {
        var plan = new CopyPlan(storage, mayBeRead);
        List<List<FileEntry>> sources = Overlapped.map(moves, move -> plan.sources(move, known));
        for (int i = 0; i < moves.size(); i++) {
            plan.add(moves.get(i), sources.get(i));
        }
        return plan.finish();
    }

    private List<FileEntry> sources(Move move, Map<String, FileEntry> known) {
        if (move.kind() == Kind.MAKE_FOLDER || move.kind() == Kind.COMPLETE) {
            return List.of();
        }
        if (known.get(move.from()) instanceof FileEntry file && !file.folder()) {
            return List.of(file);
        }
        // Other statements' staged and retired files stay where those statements will look for them.
        return storage.tree(move.from()).stream()
                .filter(entry -> entry.path().indexOf("/.skep-", move.from().length() - 1) < 0)
                .toList();
    }

    private void add(Move move, List<FileEntry> sources) {
        switch (move.kind()) {
            case MAKE_FOLDER -> marked.add(move.to());
            case COMPLETE -> gained.add(move.to());
            case PUBLISH -> copy(move, sources);
            case RENAME -> {
                // It may be an upload that is completed only to be moved.
                gained.remove(move.from());
                copy(move, sources);
                remove(move.from(), sources);
            }
            default -> {
                if (mayBeRead.test(move.from())) {
                    files(sources).forEach(file -> steps.add(new Move(Kind.KEEP, file, target(move, file))));
                }
                remove(move.from(), sources);
            }
        }
    }

    private static List<String> files(List<FileEntry> entries) {
        return entries.stream()
                .filter(entry -> !entry.folder())
                .map(FileEntry::path)
                .toList();
    }

    private static String target(Move move, String source) {
        return Locations.rebase(source, move.from(), move.to());
    }

    private void copy(Move move, List<FileEntry> sources) {
        for (FileEntry source : sources) {
            String target = target(move, source.path());
            if (source.folder()) {
                marked.add(target);
            } else {
                steps.add(new Move(Kind.COPY, source.path(), target));
                gained.add(target);
            }
        }
    }

    private void remove(String path, List<FileEntry> sources) {
        vacated.add(path);
        sources.forEach(source -> (source.folder() ? unmarked : deleted).add(source.path()));
    }

    private List<Move> finish() {
        for (String path : vacated) {
            // A folder in an object store would go with the last thing in it.
            String parent = Locations.parent(path);
            if (storage.objects(path) != null
                    && !parent.equals(Locations.root(path))
                    && Locations.withAncestors(List.of(parent)).stream().noneMatch(vacated::contains)) {
                marked.add(parent);
            }
        }
        deleted.removeAll(gained);
        Set<String> occupied = Locations.withAncestors(gained);
        marked.removeAll(occupied);
        unmarked.removeAll(occupied);
        unmarked.removeAll(Locations.withAncestors(marked));
        addAll(Kind.DELETE, deleted);
        addAll(Kind.UNMARK, unmarked);
        addAll(Kind.MARK, marked);
        return steps;
    }

    private void addAll(Kind kind, Collection<String> paths) {
        paths.forEach(path -> steps.add(new Move(kind, path, path)));
    }
}
