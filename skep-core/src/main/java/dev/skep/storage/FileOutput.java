package dev.skep.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.LongConsumer;

/// Buffers small writes, and names the file in failures.
public final class FileOutput extends OutputStream {
    private final String path;
    private final OutputStream file;
    private final LongConsumer onClosed;
    private long unreported;

    /// @param onClosed told the length of the complete file
    public FileOutput(String path, OutputStream file, LongConsumer onClosed) {
        this.onClosed = onClosed;
        this.path = path;
        this.file = new BufferedOutputStream(file);
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length; done += LocalStorage.MAX_TRANSFER) {
                file.write(bytes, offset + done, Math.min(LocalStorage.MAX_TRANSFER, length - done));
            }
            unreported += length;
        } catch (IOException e) {
            throw Failures.of("write", path, e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
            onClosed.accept(unreported);
            unreported = 0;
        } catch (IOException e) {
            throw Failures.of("write", path, e);
        }
    }
}
