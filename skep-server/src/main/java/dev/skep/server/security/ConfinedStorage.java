package dev.skep.server.security;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.FileEntry;
import dev.skep.storage.InputFile;
import dev.skep.storage.Locations;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Storage;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps everything that a server does within its [Reach]. All of a statement's files pass through here, whatever
/// clause named them.
public final class ConfinedStorage implements Storage {
    private final Storage storage;
    private final Reach reach;

    public ConfinedStorage(Storage storage, Reach reach) {
        this.storage = storage;
        this.reach = reach;
    }

    private String require(String path) {
        String real = reach.locate(path);
        if (real == null) {
            throw denied(path);
        }
        return real;
    }

    /// Refuses a folder that would take Skep's own with it.
    private void requireRemovable(String path) {
        if (Locations.contains(require(path), reach.scratch)) {
            throw denied(path);
        }
    }

    private static SkepException denied(String path) {
        return new SkepException(
                ErrorCode.PERMISSION_DENIED,
                "Permission denied: " + path + " is outside what this server may reach.",
                "Use a path in the warehouse, or ask the server's operator to add a folder with --allow-path.");
    }

    @Override
    public void requireReach(String path) {
        require(path);
    }

    @Override
    public @Nullable FileEntry stat(String path) {
        require(path);
        return storage.stat(path);
    }

    @Override
    public List<FileEntry> list(String folder) {
        String real = require(folder);
        return real.equals(reach.home) || real.equals(reach.scratch) ? List.of() : storage.list(folder);
    }

    @Override
    public InputFile open(FileEntry file) {
        require(file.path());
        return storage.open(file);
    }

    @Override
    public OutputStream create(String path) {
        requireRemovable(path);
        return storage.create(path);
    }

    @Override
    public void makeFolders(String path) {
        require(path);
        storage.makeFolders(path);
    }

    @Override
    public void move(String from, String to) {
        requireRemovable(from);
        requireRemovable(to);
        storage.move(from, to);
    }

    @Override
    public void delete(String path) {
        requireRemovable(path);
        storage.delete(path);
    }

    @Override
    public void sync(Collection<String> paths) {
        storage.sync(paths);
    }

    @Override
    public List<FileEntry> tree(String path) {
        requireRemovable(path);
        return storage.tree(path);
    }

    @Override
    public void syncAll(String path) {
        storage.syncAll(path);
    }

    @Override
    public @Nullable ObjectStorage objects(String path) {
        if (path.startsWith("/")) {
            return null;
        }
        require(path);
        return storage.objects(path);
    }

    /// A commit cannot be taken back, so a folder in which one of its moves could be refused is refused before it.
    @Override
    public boolean canChange(String folder) {
        String real = reach.locate(folder);
        return real != null && !real.equals(reach.home) && storage.canChange(folder);
    }
}
