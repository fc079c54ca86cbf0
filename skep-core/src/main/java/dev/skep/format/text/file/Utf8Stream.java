package dev.skep.format.text.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.format.ChunkedStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/// Text in a table's encoding, as UTF-8. Bytes that were not valid become one that is not valid in UTF-8, so that the
/// error can name the field that holds it; in lenient mode they become U+FFFD.
public final class Utf8Stream extends ChunkedStream {
    private static final int CHARS = 16 * 1024;
    private static final String LONE_SURROGATE = "\uDC00";
    private static final byte NEVER_IN_UTF8 = (byte) 0xFF;

    private final Reader reader;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars;
    private final ByteBuffer encoded;

    public Utf8Stream(InputStream in, TextOptions options) {
        this(in, options, CHARS);
    }

    private Utf8Stream(InputStream in, TextOptions options, int capacity) {
        chars = CharBuffer.allocate(capacity).flip();
        encoded = ByteBuffer.allocate(3 * capacity);
        reader = new InputStreamReader(
                in,
                options.charset()
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(options.lenient() ? "\uFFFD" : LONE_SURROGATE));
    }

    /// Converts one record.
    public static byte[] convert(byte[] bytes, int start, int length, TextOptions options) throws IOException {
        var in = new ByteArrayInputStream(bytes, start, length);
        return new Utf8Stream(in, options, Math.clamp(length, 4, CHARS)).readAllBytes();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        boolean ended = reader.read(chars.compact()) < 0;
        chars.flip();
        if (ended) {
            return null;
        }
        encoded.clear();
        while (encoder.encode(chars, encoded, false).isError()) {
            chars.get();
            encoded.put(NEVER_IN_UTF8);
        }
        return encoded.flip();
    }
}
