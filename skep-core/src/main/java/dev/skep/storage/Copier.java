package dev.skep.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/// Copies whole files: between paths, and to and from text.
public final class Copier {
    private static final int BLOCK = 256 * 1024;

    private Copier() {}

    /// Copies a file, or a folder with all that it holds, to a path that is free.
    public static void copy(Storage storage, String from, String to) {
        copy(storage, existing(storage, from), to);
    }

    public static void copy(Storage storage, FileEntry source, String to) {
        if (source.folder()) {
            var children = storage.list(source.path());
            storage.makeFolders(to);
            for (FileEntry child : children) {
                copy(storage, child, Locations.child(to, child.name()));
            }
            return;
        }
        if (storage.objects(to) instanceof ObjectStorage objects
                && Locations.root(to).equals(Locations.root(source.path()))
                && objects.copyIfUnchanged(source, to)) {
            return;
        }
        try (InputFile in = storage.open(source)) {
            in.expect(0, source.length());
            OutputStream out = storage.create(to);
            try {
                var block = new byte[(int) Math.min(BLOCK, source.length())];
                for (long position = 0; position < source.length(); position += block.length) {
                    int length = (int) Math.min(block.length, source.length() - position);
                    in.read(position, block, 0, length);
                    out.write(block, 0, length);
                }
            } catch (SkepException e) {
                // Closing an upload would make a part of the file appear.
                if (!(out instanceof Upload)) {
                    out.close();
                }
                throw e;
            }
            out.close();
        } catch (IOException e) {
            throw Failures.of("write", to, e);
        }
    }

    /// Copies so that `to` appears whole and durable, or not at all. A folder in an object store appears file by
    /// file.
    public static void copyWhole(Storage storage, FileEntry source, String to) {
        if (storage.objects(to) != null) {
            copy(storage, source, to);
            return;
        }
        String partial = Locations.child(Locations.parent(to), ".skep-moving-" + Locations.name(to));
        storage.delete(partial);
        copy(storage, source, partial);
        storage.syncAll(partial);
        storage.move(partial, to);
        storage.sync(List.of(Locations.parent(to)));
    }

    /// Moves between devices or storages.
    static void move(Storage storage, String from, String to) {
        copyWhole(storage, existing(storage, from), to);
        storage.delete(from);
    }

    /// The contents of a small UTF-8 file.
    public static String readText(Storage storage, String path) {
        try (InputFile in = storage.open(existing(storage, path))) {
            return new String(in.stream(0).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failures.of("read", path, e);
        }
    }

    public static void writeText(Storage storage, String path, String text) {
        try (OutputStream out = storage.create(path)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw Failures.of("write", path, e);
        }
    }

    private static FileEntry existing(Storage storage, String path) {
        FileEntry entry = storage.stat(path);
        if (entry == null) {
            throw new SkepException(ErrorCode.IO, path + " does not exist.");
        }
        return entry;
    }
}
