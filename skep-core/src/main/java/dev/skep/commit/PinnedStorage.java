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

    /// For a task in another process.
    ///
    /// @param placesOf asks [Storage#placesOf] of the statement's own storage
    public static Storage asking(Storage storage, Function<String, List<String>> placesOf) {
        return new PinnedStorage(storage, () -> placesOf);
    }

    @Override
    public List<String> placesOf(String path) {
        placesOf = inquire.get();
        return placesOf.apply(path);
    }

    @Override
    public void requireReach(String path) {
        storage.requireReach(path);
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
        List<String> places = placesOf.apply(file.path());
        while (!places.equals(searched)) {
            for (String place : places) {
                if (openAt(place, file) instanceof InputFile opened) {
                    return opened;
                }
            }
            searched = places;
            places = placesOf(file.path());
        }
        throw new SkepException(
                ErrorCode.IO,
                file.path() + " was removed or replaced by another program while the statement ran.",
                "Run the statement again.");
    }

    private @Nullable InputFile openAt(String place, FileEntry file) {
        if (storage.objects(place) instanceof ObjectStorage objects) {
            return objects.find(place, file) instanceof FileEntry found ? objects.open(found) : null;
        }
        InputFile opened;
        try {
            opened = storage.open(file.at(place));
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
        return storage.objects(place) instanceof ObjectStorage objects
                ? objects.find(place, file) != null
                : storage.stat(place) instanceof FileEntry found
                        && found.version().equals(file.version());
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
