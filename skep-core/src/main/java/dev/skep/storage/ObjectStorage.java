package dev.skep.storage;

import static java.util.Objects.requireNonNullElse;

import dev.skep.storage.ObjectStore.Item;
import dev.skep.storage.ObjectStore.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Files and folders in an object store. A folder exists while it holds something or has a mark. Nothing can be
/// renamed, so commits use this class's own methods in place of [#move].
public final class ObjectStorage implements StorageProvider.Client {
    private final String root;
    private final ObjectStore store;
    private final int pageSize;
    private final int partBytes;

    /// @param root `scheme://authority/`
    public ObjectStorage(String root, ObjectStore store, int pageSize, int partBytes) {
        this.root = root;
        this.store = store;
        this.pageSize = pageSize;
        this.partBytes = partBytes;
    }

    private String key(String path) {
        return path.substring(root.length());
    }

    private String prefix(String folder) {
        return folder.equals(root) ? "" : key(folder) + "/";
    }

    private FileEntry entry(Item item) {
        return item.isFolder()
                ? folder(root + item.key().substring(0, item.key().length() - 1))
                : new FileEntry(
                        root + item.key(),
                        false,
                        item.length(),
                        TimeUnit.SECONDS.toNanos(item.modifiedSeconds()),
                        item.version());
    }

    private static FileEntry folder(String path) {
        return new FileEntry(path, true, 0, 0, "");
    }

    private @Nullable Item head(String path) {
        return Failures.call("look at", path, () -> Optional.ofNullable(store.head(key(path))))
                .orElse(null);
    }

    @Override
    public ObjectStorage objects(String path) {
        return this;
    }

    @Override
    public @Nullable FileEntry stat(String path) {
        if (!path.equals(root) && head(path) instanceof Item item) {
            return entry(item);
        }
        return holdsAnything(path) || path.equals(root) ? folder(path) : null;
    }

    private boolean holdsAnything(String folder) {
        Page page = page(folder, false, null, 1);
        while (page.items().isEmpty() && page.next() != null) {
            page = page(folder, false, page.next(), 1);
        }
        return !page.items().isEmpty();
    }

    private Page page(String folder, boolean deep, @Nullable String token, int limit) {
        return Failures.call("list", folder, () -> store.list(prefix(folder), deep, token, limit));
    }

    private void forEachItem(String folder, boolean deep, Consumer<Item> action) {
        String token = null;
        do {
            Page page = page(folder, deep, token, pageSize);
            page.items().forEach(action);
            token = page.next();
        } while (token != null);
    }

    @Override
    public List<FileEntry> list(String folder) {
        String own = prefix(folder);
        var entries = new ArrayList<FileEntry>();
        forEachItem(folder, false, item -> {
            if (!item.key().equals(own)) {
                entries.add(entry(item));
            }
        });
        entries.sort(Comparator.comparing(FileEntry::path));
        // Azure gives a folder twice: as its mark, and for what it holds.
        var distinct = new ArrayList<FileEntry>(entries.size());
        for (FileEntry entry : entries) {
            if (distinct.isEmpty() || !distinct.getLast().equals(entry)) {
                distinct.add(entry);
            }
        }
        return distinct;
    }

    @Override
    public List<FileEntry> tree(String path) {
        var entries = new LinkedHashSet<FileEntry>();
        if (!path.equals(root) && head(path) instanceof Item item) {
            entries.add(entry(item));
            if (!item.isFolder()) {
                return List.copyOf(entries);
            }
        }
        forEachItem(path, true, item -> {
            // Some stores have real folders, which a deep listing passes over and which outlast their files.
            FileEntry next = entry(item);
            while (entries.add(next) && next.path().length() > path.length()) {
                next = folder(Locations.parent(next.path()));
            }
        });
        return List.copyOf(entries);
    }

    /// What is at `place`, if that is `file` or a copy that Skep made of it.
    public @Nullable FileEntry find(String place, FileEntry file) {
        return head(place) instanceof Item item
                        && (file.version().equals(item.version())
                                || file.version().equals(item.origin()))
                ? entry(item)
                : null;
    }

    /// Each read fails if the object is no longer the one that was listed.
    @Override
    public InputFile open(FileEntry file) {
        return new RemoteInputFile(
                file, (position, target) -> store.read(key(file.path()), file.version(), position, target));
    }

    /// The file appears when it is closed.
    @Override
    public OutputStream create(String path) {
        return new Upload(store, path, key(path), partBytes, true);
    }

    /// Begins a file that shows nowhere until its ticket is given to [#complete], by any process.
    public Upload upload(String path) {
        return new Upload(store, path, key(path), partBytes, false);
    }

    /// Makes an uploaded file appear, unless it already has. Answers false if the upload is no more.
    public boolean complete(String path, String ticket) {
        try {
            Upload.complete(store, key(path), ticket);
            return true;
        } catch (IOException e) {
            if (head(path) != null) {
                return true;
            }
            if (e instanceof NoSuchFileException) {
                return false;
            }
            throw Failures.of("complete the upload of", path, e);
        }
    }

    /// Fails unless files can be deleted from `folder` and, if `writing`, made in it. A store cannot be asked, so
    /// this tries.
    public void probe(String folder, boolean writing) {
        String key = prefix(folder) + ".skep-probe";
        Failures.run("change", folder, () -> {
            store.delete(List.of(key));
            if (writing) {
                store.put(key, new byte[0], 0);
                store.delete(List.of(key));
            }
        });
    }

    /// Discards the uploads under `folder` that were never completed and whose keys `chosen` accepts.
    public void abortUploads(String folder, Predicate<String> chosen) {
        try {
            store.abortUploads(prefix(folder), chosen);
        } catch (AccessDeniedException _) {
            // Not every writer may list uploads. They are invisible, and the bucket's lifecycle rule frees them.
        } catch (IOException e) {
            throw Failures.of("discard the uploads under", folder, e);
        }
    }

    /// Copies a file within the store, in place of any at `to`. Answers whether there was one to copy.
    public boolean copy(String from, String to) {
        return copy(head(from), to);
    }

    /// Answers false, and copies nothing, if `file` is no longer as it was listed.
    boolean copyIfUnchanged(FileEntry file, String to) {
        return head(file.path()) instanceof Item item && item.version().equals(file.version()) && copy(item, to);
    }

    private boolean copy(@Nullable Item source, String to) {
        if (source == null) {
            return false;
        }
        Failures.run(
                "copy " + root + source.key() + " to",
                to,
                () -> store.copy(source, key(to), requireNonNullElse(source.origin(), source.version())));
        return true;
    }

    @Override
    public void makeFolders(String path) {
        if (!path.equals(root)) {
            Failures.run("make the folder", path, () -> store.put(prefix(path), new byte[0], 0));
        }
    }

    /// Not atomic: all is copied, and then deleted.
    @Override
    public void move(String from, String to) {
        List<FileEntry> tree = tree(from);
        Overlapped.forEach(tree, entry -> {
            String target = Locations.rebase(entry.path(), from, to);
            if (entry.folder()) {
                makeFolders(target);
            } else {
                copy(entry.path(), target);
            }
        });
        deleteAll(tree);
    }

    @Override
    public void delete(String path) {
        deleteAll(tree(path));
    }

    private void deleteAll(List<FileEntry> tree) {
        deleteFiles(tree.stream()
                .filter(entry -> !entry.folder())
                .map(FileEntry::path)
                .toList());
        deleteMarks(tree.stream().filter(FileEntry::folder).map(FileEntry::path).toList());
    }

    public void deleteFiles(Collection<String> paths) {
        deleteKeys(paths.stream().map(this::key).toList());
    }

    /// Unmarks folders, and leaves what they hold. The deepest go first, for the stores that have real folders.
    public void deleteMarks(Collection<String> folders) {
        var byDepth = new TreeMap<Long, List<String>>(Comparator.reverseOrder());
        for (String folder : folders) {
            byDepth.computeIfAbsent(folder.chars().filter(c -> c == '/').count(), _ -> new ArrayList<>())
                    .add(prefix(folder));
        }
        // The root has no mark.
        byDepth.values().forEach(keys -> keys.remove(""));
        byDepth.values().forEach(this::deleteKeys);
    }

    private void deleteKeys(List<String> keys) {
        if (!keys.isEmpty()) {
            Failures.run("delete", root + keys.getFirst(), () -> store.delete(keys));
        }
    }

    /// What has been uploaded is durable.
    @Override
    public void syncAll(String path) {}

    @Override
    public void close() {
        store.close();
    }
}
