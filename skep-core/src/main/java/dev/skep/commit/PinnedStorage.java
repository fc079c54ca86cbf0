package dev.skep.commit;

import dev.skep.catalog.Journal;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.FileEntry;
import dev.skep.storage.ForwardingStorage;
import dev.skep.storage.InputFile;
import dev.skep.storage.Locations;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Reads the very file that was listed, even after a commit has retired it or given its name to another.
public final class PinnedStorage extends ForwardingStorage {
    private final Storage storage;
    private final Supplier<Function<String, List<String>>> inquire;
    /// Gives the places to which a file may have gone, as far as the last inquiry knew.
    private volatile Function<String, List<String>> placesOf = List::of;

    private PinnedStorage(Storage storage, Supplier<Function<String, List<String>>> inquire) {
        this.storage = storage;
        this.inquire = inquire;
    }

    static Storage following(Storage storage, Supplier<List<Journal.Entry>> commitsSincePin) {
        return new PinnedStorage(storage, () -> new Trail(commitsSincePin.get())::placesOf);
    }

    /// For tasks that cannot reach the journal. It finds retired files by their hidden names, but not those of a
    /// table or partition that has been renamed.
    public static Storage withoutJournal(Storage storage) {
        return new PinnedStorage(storage, () -> path -> besideAndAbove(storage, path));
    }

    private static List<String> besideAndAbove(Storage storage, String path) {
        var places = new ArrayList<>(List.of(path));
        try {
            for (String above = path; !Locations.parent(above).equals(above); above = Locations.parent(above)) {
                for (FileEntry sibling : storage.list(Locations.parent(above))) {
                    if (Edit.isRetired(sibling) && sibling.folder() != above.equals(path)) {
                        places.add(Locations.rebase(path, above, sibling.path()));
                    }
                }
            }
        } catch (SkepException _) {
            // Nothing was retired into a folder that cannot even be listed.
        }
        return places;
    }

    @Override
    protected Storage at(String path) {
        return storage;
    }

    @Override
    public InputFile open(FileEntry file) {
        if (storage.objects(file.path()) != null) {
            // Every request checks the object's version.
            return new Following(file, storage.open(file));
        }
        InputFile here = openAt(file.path(), file);
        InputFile opened = here != null ? here : search(file);
        // A local file stays readable while it is open, wherever it goes.
        return Locations.scheme(file.path()) == null ? opened : new Following(file, opened);
    }

    private InputFile search(FileEntry file) {
        List<String> searched = List.of();
        while (true) {
            List<String> places = placesOf.apply(file.path());
            if (!places.equals(searched)) {
                for (String place : places) {
                    if (openAt(place, file) instanceof InputFile opened) {
                        return opened;
                    }
                }
            }
            searched = places;
            placesOf = inquire.get();
            if (placesOf.apply(file.path()).equals(searched)) {
                throw new SkepException(
                        ErrorCode.IO,
                        file.path() + " was removed or replaced by another program while the statement ran.",
                        "Run the statement again.");
            }
        }
    }

    private @Nullable InputFile openAt(String place, FileEntry file) {
        if (storage.objects(place) instanceof ObjectStorage objects) {
            return objects.find(place, file) instanceof FileEntry found ? objects.open(found) : null;
        }
        InputFile opened;
        try {
            opened = storage.open(new FileEntry(place, false, file.length(), file.modifiedNanos(), file.version()));
        } catch (SkepException e) {
            if (isAt(place, file)) {
                throw e;
            }
            return null;
        }
        // Checked after opening: if the file is still there now, it is the one that was opened.
        if (isAt(place, file)) {
            return opened;
        }
        opened.close();
        return null;
    }

    private boolean isAt(String place, FileEntry file) {
        FileEntry found = storage.objects(place) instanceof ObjectStorage objects
                ? objects.find(place, file)
                : storage.stat(place);
        return found != null && (found.version().equals(file.version()) || storage.objects(place) != null);
    }

    /// A remote file is read by its name, so it may move between two reads.
    private final class Following implements InputFile {
        private final FileEntry file;
        private InputFile current;

        Following(FileEntry file, InputFile current) {
            this.file = file;
            this.current = current;
        }

        @Override
        public int readSome(long position, byte[] target, int offset, int length) {
            while (true) {
                try {
                    return current.readSome(position, target, offset, length);
                } catch (SkepException e) {
                    if (isAt(current.path(), file)) {
                        throw e;
                    }
                    InputFile moved = search(file);
                    current.close();
                    current = moved;
                }
            }
        }

        @Override
        public void expect(long position, long length) {
            current.expect(position, length);
        }

        @Override
        public String path() {
            return file.path();
        }

        @Override
        public void close() {
            current.close();
        }
    }
}
