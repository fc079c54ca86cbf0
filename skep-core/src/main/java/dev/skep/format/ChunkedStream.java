package dev.skep.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// A stream whose bytes are made a chunk at a time, such as by decompressing or recoding another.
public abstract class ChunkedStream extends InputStream {
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    /// More bytes, perhaps none, or null at the end. The last chunk has been read, so its buffer may be used again.
    protected abstract @Nullable ByteBuffer nextChunk() throws IOException;

    private boolean refill() throws IOException {
        while (!chunk.hasRemaining()) {
            ByteBuffer next = nextChunk();
            if (next == null) {
                return false;
            }
            chunk = next;
        }
        return true;
    }

    @Override
    public final int read() throws IOException {
        return refill() ? Byte.toUnsignedInt(chunk.get()) : -1;
    }

    @Override
    public final int read(byte[] target, int offset, int length) throws IOException {
        if (!refill()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, offset, count);
        return count;
    }
}
