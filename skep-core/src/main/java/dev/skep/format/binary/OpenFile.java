package dev.skep.format.binary;

import dev.skep.format.FormatContext;
import dev.skep.storage.FileEntry;
import dev.skep.storage.InputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// A file that one thread is reading. It is not really opened while all that is asked of it is in the cache.
public final class OpenFile implements AutoCloseable {
    private final FileEntry entry;
    private final FormatContext context;
    private final Buffers buffers;
    private @Nullable InputFile input;

    public OpenFile(FileEntry entry, FormatContext context, Buffers buffers) {
        this.entry = entry;
        this.context = context;
        this.buffers = buffers;
    }

    public FileEntry entry() {
        return entry;
    }

    public long length() {
        return entry.length();
    }

    public FormatContext context() {
        return context;
    }

    public Buffers buffers() {
        return buffers;
    }

    public void read(long position, byte[] target, int offset, int length) {
        requireRange(position, length);
        input().read(position, target, offset, length);
    }

    private InputFile input() {
        if (input == null) {
            input = context.storage().open(entry);
        }
        return input;
    }

    public byte[] read(long position, int length) {
        requireRange(position, length);
        buffers.reserve(length);
        var bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    /// A reader of the `length` bytes from `start`.
    public FileWindow window(long start, long length) {
        requireRange(start, length);
        input().expect(start, length);
        return new FileWindow(this, start, start + length);
    }

    /// A footer or an index, from the warehouse's cache if it is there. Equal parts must have values of one class.
    public <T> T cached(Object part, FileKind.Reading<T> load, ToLongFunction<T> bytes) {
        return context.cache().get(entry, part, () -> load(load), bytes);
    }

    private <T> T load(FileKind.Reading<T> load) {
        try {
            return load.from(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private void requireRange(long position, long length) {
        Damage.unless(
                position >= 0 && length >= 0 && length <= entry.length() - position, "it points beyond its own end");
    }

    @Override
    public void close() {
        if (input != null) {
            input.close();
            input = null;
        }
    }
}
