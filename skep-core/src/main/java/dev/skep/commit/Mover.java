package dev.skep.commit;

import dev.skep.catalog.Journal.Move;
import dev.skep.error.SkepException;
import dev.skep.storage.Locations;
import dev.skep.storage.Overlapped;
import dev.skep.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Makes those of a commit's moves that one file system can make by renaming. Any of them may have been made before.
final class Mover {
    /// Renaming keeps a processor busy, so threads pay only when there is much of it.
    private static final int FOLDERS_WORTH_THREADS = 64;

    private final Storage storage;

    Mover(Storage storage) {
        this.storage = storage;
    }

    /// Whether `move` is one of those. [CopyPlan] spells out the others.
    static boolean renames(Storage storage, Move move) {
        return !move.kind().isCopyStep()
                && Locations.root(move.from()).equals(Locations.root(move.to()))
                && storage.objects(move.to()) == null;
    }

    void make(List<Move> moves) {
        Set<String> changed = changedFolders(moves);
        Collection<List<Move>> groups = independentGroups(moves);
        if (Locations.scheme(moves.getFirst().to()) != null) {
            Overlapped.forEach(groups, group -> group.forEach(this::make));
        } else {
            int threads = groups.size() < FOLDERS_WORTH_THREADS
                    ? 1
                    : Runtime.getRuntime().availableProcessors();
            Overlapped.forEach(groups, threads, group -> group.forEach(this::make));
        }
        storage.sync(changed);
    }

    private void make(Move move) {
        if (move.kind() == Move.Kind.MAKE_FOLDER) {
            storage.makeFolders(move.to());
        } else if (move.kind() == Move.Kind.PUBLISH) {
            // There are many of these, and nearly always they are still to be made: look only if one fails.
            try {
                storage.move(move.from(), move.to());
            } catch (SkepException e) {
                if (isToBeMade(move)) {
                    throw e;
                }
            }
        } else if (isToBeMade(move)) {
            storage.move(move.from(), move.to());
        }
    }

    private boolean isToBeMade(Move move) {
        return storage.stat(move.to()) == null && storage.stat(move.from()) != null;
    }

    /// The folders that gain or lose a name which must last.
    private Set<String> changedFolders(List<Move> moves) {
        var changed = new LinkedHashSet<String>();
        var made = new HashSet<String>();
        for (Move move : moves) {
            String folder = Locations.parent(move.to());
            while (changed.add(folder) && !made.contains(folder) && storage.stat(folder) == null) {
                folder = Locations.parent(folder);
            }
            if (move.kind() == Move.Kind.MAKE_FOLDER) {
                made.add(move.to());
            } else if (move.kind() == Move.Kind.RENAME) {
                changed.add(Locations.parent(move.from()));
            }
        }
        return changed;
    }

    /// The moves of each folder, in order, or all in one group if one of them could carry off another's folder.
    private static Collection<List<Move>> independentGroups(List<Move> moves) {
        Map<String, List<Move>> byFolder = new LinkedHashMap<>();
        for (Move move : moves) {
            String folder = move.kind() == Move.Kind.MAKE_FOLDER ? move.to() : Locations.parent(move.to());
            byFolder.computeIfAbsent(folder, _ -> new ArrayList<>()).add(move);
        }
        Set<String> needed = Locations.withAncestors(byFolder.keySet());
        boolean entangled = moves.stream().anyMatch(move -> switch (move.kind()) {
            case MAKE_FOLDER -> false;
            case PUBLISH -> needed.contains(move.to());
            case RETIRE -> needed.contains(move.from());
            default -> true;
        });
        return entangled ? List.of(moves) : byFolder.values();
    }
}
