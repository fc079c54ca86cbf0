package dev.skep.commit;

import dev.skep.catalog.Journal.Move;
import dev.skep.catalog.Journal.Move.Kind;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.Copier;
import dev.skep.storage.FileEntry;
import dev.skep.storage.Locations;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Overlapped;
import dev.skep.storage.Storage;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// Takes the steps of a [CopyPlan], kind after kind, so that nothing is deleted until all that replaces it is in place.
/// Any of them may have been taken before.
final class CopyRun {
    private final Storage storage;
    private final List<Move> moves;

    CopyRun(Storage storage, List<Move> moves) {
        this.storage = storage;
        this.moves = moves;
    }

    void run() {
        forEach(Kind.KEEP, this::keep);
        forEach(Kind.COMPLETE, this::complete);
        forEach(Kind.COPY, this::copy);
        remove(Kind.DELETE, ObjectStorage::deleteFiles);
        remove(Kind.UNMARK, ObjectStorage::deleteMarks);
        forEach(Kind.MARK, this::mark);
    }

    private List<Move> of(Kind kind) {
        return moves.stream().filter(move -> move.kind() == kind).toList();
    }

    private void forEach(Kind kind, Consumer<Move> step) {
        Overlapped.forEach(of(kind), step);
    }

    private ObjectStorage objects(String path) {
        return Objects.requireNonNull(storage.objects(path));
    }

    /// Once there is a copy, the source may already be the file that replaces it.
    private void keep(Move step) {
        if (storage.stat(step.to()) == null) {
            objects(step.to()).copy(step.from(), step.to());
        }
    }

    private void complete(Move step) {
        if (!objects(step.to()).complete(step.to(), step.from()) && !wasCopiedOn(step.to())) {
            throw lost("The upload of " + step.to(), step.to());
        }
    }

    private boolean wasCopiedOn(String path) {
        return of(Kind.COPY).stream().anyMatch(copy -> copy.from().equals(path) && storage.stat(copy.to()) != null);
    }

    private void copy(Move step) {
        // In an object store the target may be the file that this one replaces. Elsewhere that has been retired.
        if (storage.objects(step.to()) == null && storage.stat(step.to()) != null) {
            return;
        }
        if (storage.stat(step.from()) instanceof FileEntry source) {
            Copier.copyWhole(storage, source, step.to());
        } else if (storage.stat(step.to()) == null) {
            throw lost(step.from(), step.to());
        }
    }

    private static SkepException lost(String what, String target) {
        return new SkepException(
                ErrorCode.IO,
                what + " has expired or been removed: put its contents at " + target
                        + ", or an empty file to give up its rows.");
    }

    private void remove(Kind kind, BiConsumer<ObjectStorage, Collection<String>> inBulk) {
        of(kind).stream()
                .map(Move::from)
                .collect(Collectors.groupingBy(Locations::root))
                .forEach((_, paths) -> {
                    if (storage.objects(paths.getFirst()) instanceof ObjectStorage objects) {
                        inBulk.accept(objects, paths);
                    } else {
                        paths.forEach(storage::delete);
                        storage.sync(paths.stream().map(Locations::parent).collect(Collectors.toSet()));
                    }
                });
    }

    private void mark(Move step) {
        try {
            storage.makeFolders(step.to());
        } catch (SkepException e) {
            // A table may be declared in a bucket that can only be read. An empty folder holds no rows.
            if (!(e.getCause() instanceof AccessDeniedException
                    || e.getCause() instanceof FileAlreadyExistsException)) {
                throw e;
            }
        }
    }
}
