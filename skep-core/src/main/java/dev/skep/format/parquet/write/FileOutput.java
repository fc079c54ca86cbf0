package dev.skep.format.parquet.write;

import dev.skep.format.parquet.page.PageBuffer;
import java.io.IOException;
import java.io.OutputStream;

/// The file's stream with its position. Thrift writes a byte at a time and flushes after each structure, so small
/// writes are gathered here until [#drain].
final class FileOutput extends OutputStream {
    private static final int LARGE = 64 << 10;

    private final OutputStream file;
    private final PageBuffer gathered;
    private long drained;

    /// @param gathered an empty buffer
    FileOutput(OutputStream file, PageBuffer gathered) {
        this.file = file;
        this.gathered = gathered;
    }

    long position() {
        return drained + gathered.size();
    }

    void write(PageBuffer pages) throws IOException {
        write(pages.data(), 0, pages.size());
    }

    @Override
    public void write(int value) {
        gathered.write(value);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        if (gathered.size() + (long) length > LARGE) {
            drain();
        }
        if (length > LARGE) {
            file.write(bytes, start, length);
            drained += length;
        } else {
            gathered.write(bytes, start, length);
        }
    }

    void drain() throws IOException {
        file.write(gathered.data(), 0, gathered.size());
        drained += gathered.size();
        gathered.clear();
    }
}
