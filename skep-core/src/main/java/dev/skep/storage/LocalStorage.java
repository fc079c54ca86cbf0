package dev.skep.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The local disk.
public final class LocalStorage implements Storage {
    /// The JDK reads and writes through a native buffer of the size asked for: a small one stays in the processor's
    /// cache.
    static final int MAX_TRANSFER = 256 * 1024;

    private final WriteBehind writeBehind = new WriteBehind(LocalStorage::force);

    @Override
    public @Nullable FileEntry stat(String path) {
        Path file = local(path);
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileEntry(
                    path,
                    attributes.isDirectory(),
                    attributes.size(),
                    attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                    inode(attributes));
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            if (Files.isRegularFile(local(Locations.parent(path)))) {
                return null;
            }
            throw Failures.of("look at", path, e);
        }
    }

    /// The device is left out, since its number may change at the next boot.
    private static String inode(BasicFileAttributes attributes) {
        String key = String.valueOf(attributes.fileKey());
        int start = key.indexOf("ino=");
        return start < 0 ? key : key.substring(start + "ino=".length(), key.length() - 1);
    }

    @Override
    public List<FileEntry> list(String folder) {
        var entries = new ArrayList<FileEntry>();
        for (Path child : children(local(folder))) {
            FileEntry entry = stat(child.toString());
            if (entry != null) {
                entries.add(entry);
            } else if (Files.exists(child)) {
                throw unspellable(child.toString(), null);
            }
        }
        entries.sort(Comparator.comparing(FileEntry::path));
        return entries;
    }

    @Override
    public InputFile open(FileEntry file) {
        try {
            return new LocalInputFile(file.path(), FileChannel.open(local(file.path()), READ));
        } catch (IOException e) {
            throw Failures.of("open", file.path(), e);
        }
    }

    @Override
    public OutputStream create(String path) {
        makeFolders(Locations.parent(path));
        try {
            return new FileOutput(
                    path,
                    Files.newOutputStream(local(path), CREATE_NEW, WRITE),
                    length -> writeBehind.start(path, length));
        } catch (IOException e) {
            throw Failures.of("create", path, e);
        }
    }

    @Override
    public void makeFolders(String path) {
        Path folder = local(path);
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw Failures.of("make the folder", path, e);
        }
    }

    @Override
    public void move(String from, String to) {
        makeFolders(Locations.parent(to));
        try {
            if (Files.exists(local(to), NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(to);
            }
            Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException _) {
            Copier.move(this, from, to);
        } catch (IOException e) {
            throw Failures.of("move " + from + " to", to, e);
        }
    }

    @Override
    public void delete(String path) {
        Path target = local(path);
        if (Files.isDirectory(target, NOFOLLOW_LINKS)) {
            Overlapped.forEach(children(target), LocalStorage::deleteTree);
        }
        deleteTree(target);
    }

    /// A link is removed, never followed.
    private static void deleteTree(Path path) {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            children(path).forEach(LocalStorage::deleteTree);
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw Failures.of("delete", path.toString(), e);
        }
    }

    private static List<Path> children(Path folder) {
        var children = new ArrayList<Path>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(children::add);
        } catch (NoSuchFileException | NotDirectoryException _) {
            return List.of();
        } catch (IOException e) {
            throw Failures.of("list", folder.toString(), e);
        }
        return children;
    }

    @Override
    public void sync(Collection<String> paths) {
        paths.forEach(writeBehind::await);
        if (paths.size() < DeviceSync.WORTHWHILE_FILES || !syncDevices(paths)) {
            Overlapped.forEach(paths, LocalStorage::force);
        }
    }

    private static boolean syncDevices(Collection<String> paths) {
        var byDevice = new HashMap<Object, Path>();
        for (String path : paths) {
            try {
                byDevice.putIfAbsent(Files.getAttribute(local(path), "unix:dev"), local(path));
            } catch (IOException | UnsupportedOperationException _) {
                return false;
            }
        }
        return byDevice.values().stream().allMatch(DeviceSync::sync);
    }

    @Override
    public void syncAll(String path) {
        List<Path> children = children(local(path));
        if (children.size() >= DeviceSync.WORTHWHILE_FILES) {
            writeBehind.awaitAllUnder(path);
            if (DeviceSync.sync(local(path))) {
                return;
            }
        }
        Storage.super.syncAll(path);
    }

    private static void force(String path) {
        try (FileChannel channel = FileChannel.open(local(path), READ)) {
            channel.force(true);
        } catch (NoSuchFileException _) {
            // What has been moved away has nothing to keep.
        } catch (IOException e) {
            throw Failures.of("sync", path, e);
        }
    }

    @Override
    public boolean canChange(String folder) {
        Path existing = local(folder);
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Files.isDirectory(existing) && Files.isWritable(existing);
    }

    private static Path local(String path) {
        if (!path.startsWith("/")) {
            throw new SkepException(ErrorCode.NOT_SUPPORTED, path + " is not on the local disk.");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw unspellable(path, e);
        }
    }

    private static SkepException unspellable(String path, @Nullable Throwable cause) {
        return new SkepException(
                ErrorCode.IO,
                "The path " + path + " has a character that file names cannot hold here.",
                "If it is a letter outside ASCII, run Java in a UTF-8 locale, such as LC_ALL=C.UTF-8.",
                cause);
    }
}
