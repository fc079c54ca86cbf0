package dev.skep.format;

import io.airlift.compress.v3.Decompressor;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// Hadoop's framing of Snappy and LZ4: a block is its plain length, then compressed chunks, each after its own length.
///
/// The library's streams allocate whatever a length says, so a damaged file can fill the heap. This one checks first.
final class HadoopBlockStream extends ChunkedStream {
    /// Hadoop's chunks are 256 kB unless it is configured otherwise.
    private static final int MAX_CHUNK = 32 << 20;

    private final DataInputStream in;
    private final Decompressor decompressor;
    private byte[] plain = {};
    private int leftInBlock;

    HadoopBlockStream(InputStream in, Decompressor decompressor) {
        this.in = new DataInputStream(in);
        this.decompressor = decompressor;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        while (leftInBlock == 0) {
            int first = in.read();
            if (first < 0) {
                return null;
            }
            leftInBlock = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
        }
        int length = in.readInt();
        if (leftInBlock < 0 || length <= 0 || length > MAX_CHUNK) {
            throw new IOException("it is not framed as Hadoop frames compressed blocks");
        }
        byte[] compressed = in.readNBytes(length);
        if (compressed.length < length) {
            throw new EOFException();
        }
        int most = Math.min(leftInBlock, MAX_CHUNK);
        if (plain.length < most) {
            plain = new byte[most];
        }
        int size = decompressor.decompress(compressed, 0, length, plain, 0, most);
        leftInBlock -= size;
        return ByteBuffer.wrap(plain, 0, size);
    }
}
