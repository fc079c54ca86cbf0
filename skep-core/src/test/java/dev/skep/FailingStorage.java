package dev.skep;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.FileEntry;
import dev.skep.storage.InputFile;
import dev.skep.storage.LocalStorage;
import dev.skep.storage.Storage;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;

/// The local disk, until a chosen change to it fails. If the failure lasts, the disk is left as a crash would leave it.
final class FailingStorage implements Storage {
    private final Storage disk = new LocalStorage();
    private int changesLeft = Integer.MAX_VALUE;
    private boolean lasting;
    private boolean failed;

    synchronized void failAfter(int changes, boolean forGood) {
        changesLeft = changes;
        lasting = forGood;
    }

    synchronized boolean hasFailed() {
        return failed;
    }

    private synchronized void change(String path) {
        if (changesLeft-- == 0 || (failed && lasting)) {
            failed = true;
            throw new SkepException(ErrorCode.IO, "The disk failed at " + path + ".");
        }
    }

    @Override
    public FileEntry stat(String path) {
        return disk.stat(path);
    }

    @Override
    public List<FileEntry> list(String folder) {
        return disk.list(folder);
    }

    @Override
    public InputFile open(FileEntry file) {
        return disk.open(file);
    }

    @Override
    public OutputStream create(String path) {
        change(path);
        return disk.create(path);
    }

    @Override
    public void makeFolders(String path) {
        change(path);
        disk.makeFolders(path);
    }

    @Override
    public void move(String from, String to) {
        change(from);
        disk.move(from, to);
    }

    @Override
    public void delete(String path) {
        change(path);
        disk.delete(path);
    }

    @Override
    public void sync(Collection<String> paths) {
        paths.forEach(this::change);
    }
}
