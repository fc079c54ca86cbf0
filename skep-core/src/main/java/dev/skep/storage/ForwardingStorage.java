package dev.skep.storage;

import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Hands each call to the storage that its path belongs to.
public abstract class ForwardingStorage implements Storage {
    protected abstract Storage at(String path);

    @Override
    public @Nullable FileEntry stat(String path) {
        return at(path).stat(path);
    }

    @Override
    public List<FileEntry> list(String folder) {
        return at(folder).list(folder);
    }

    @Override
    public InputFile open(FileEntry file) {
        return at(file.path()).open(file);
    }

    @Override
    public OutputStream create(String path) {
        return at(path).create(path);
    }

    @Override
    public void makeFolders(String path) {
        at(path).makeFolders(path);
    }

    @Override
    public void move(String from, String to) {
        at(from).move(from, to);
    }

    @Override
    public void delete(String path) {
        at(path).delete(path);
    }

    @Override
    public void sync(Collection<String> paths) {
        paths.stream()
                .collect(Collectors.groupingBy(Locations::root))
                .forEach((_, some) -> at(some.getFirst()).sync(some));
    }

    @Override
    public List<FileEntry> tree(String path) {
        return at(path).tree(path);
    }

    @Override
    public void syncAll(String path) {
        at(path).syncAll(path);
    }

    @Override
    public boolean canChange(String folder) {
        return at(folder).canChange(folder);
    }

    @Override
    public List<String> placesOf(String path) {
        return at(path).placesOf(path);
    }

    @Override
    public @Nullable ObjectStorage objects(String path) {
        return at(path).objects(path);
    }
}
