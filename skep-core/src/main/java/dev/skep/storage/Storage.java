package dev.skep.storage;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Files and folders. A path is absolute: `/a/b` on the local disk, or `scheme://authority/a/b`, never percent-encoded.
///
/// Thread-safe. Every failure is a `SkepException` that names the path.
public interface Storage {
    /// What is at `path`, or null if nothing is.
    @Nullable
    FileEntry stat(String path);

    /// A folder's direct children, sorted by name; none if it does not exist.
    List<FileEntry> list(String folder);

    /// What is at `path` and all that it holds, at any depth.
    default List<FileEntry> tree(String path) {
        var entries = new ArrayList<FileEntry>();
        if (stat(path) instanceof FileEntry top) {
            entries.add(top);
        }
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).folder()) {
                entries.addAll(list(entries.get(i).path()));
            }
        }
        return entries;
    }

    InputFile open(FileEntry file);

    /// Makes a new file, and the folders above it. It may not be durable until it has been synced.
    OutputStream create(String path);

    void makeFolders(String path);

    /// Renames a file or folder to a path that is free, making the folders above it. It is atomic only within one
    /// file system.
    void move(String from, String to);

    /// Removes a file, or a folder with all that it holds. A missing one is no error.
    void delete(String path);

    /// Makes durable the contents of files, and the names that were added to folders and removed from them.
    default void sync(Collection<String> paths) {}

    /// Syncs a file, or a folder and all that it holds.
    default void syncAll(String path) {
        sync(tree(path).stream().map(FileEntry::path).toList());
    }

    /// Whether names can be added to `folder` and removed from it, once it is made. False only when surely not.
    default boolean canChange(String folder) {
        return true;
    }

    /// Fails if this storage would refuse `path` whatever is there. Tasks in other processes use storage of their
    /// own, and keep to what this allows.
    default void requireReach(String path) {}

    /// Every place to which Skep's commits may have moved a file that was listed at `path`, that one first.
    default List<String> placesOf(String path) {
        return List.of(path);
    }

    /// The object store that `path` is in, or null if it is on a file system, which renames atomically.
    default @Nullable ObjectStorage objects(String path) {
        return null;
    }
}
