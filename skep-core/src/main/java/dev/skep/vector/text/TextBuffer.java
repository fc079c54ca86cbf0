package dev.skep.vector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.vector.BytesVector;
import dev.skep.vector.Growth;
import dev.skep.vector.Vector;
import dev.skep.vector.Words;
import java.util.Arrays;

/// UTF-8 text that grows at its end.
public final class TextBuffer {
    private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

    private byte[] bytes = {};
    private int length;

    /// The array that holds the text, until it next grows.
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /// Cuts the text, or takes in what was written after a call of [#room].
    public void setLength(int newLength) {
        length = newLength;
    }

    /// The array, with room for `more` bytes after the text.
    public byte[] room(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Growth.next(bytes.length, (long) length + more));
        }
        return bytes;
    }

    public void append(int oneByte) {
        room(1)[length++] = (byte) oneByte;
    }

    public void append(byte[] source, int start, int count) {
        BytesVector.copy(source, start, room(count + BytesVector.SHORT_VALUE), length, count);
        length += count;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(String text) {
        append(text.getBytes(UTF_8));
    }

    public void append(ScalarPrinter printer, Vector vector, int row) {
        length = printer.print(vector, row, room(ScalarPrinter.MAX_LENGTH), length);
    }

    /// Removes the text from `start` on, and answers it.
    public byte[] cut(int start) {
        byte[] tail = Arrays.copyOfRange(bytes, start, length);
        length = start;
        return tail;
    }

    /// Whether any byte from `start` on is true in `wanted`, which has an entry for each unsigned value.
    public boolean holdsAny(int start, boolean[] wanted) {
        boolean found = false;
        for (int at = start; at < length; at++) {
            found |= wanted[bytes[at] & 0xFF];
        }
        return found;
    }

    /// Whether the text from `start` on is ASCII.
    public boolean isAscii(int start) {
        long seen = 0;
        int at = start;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            seen |= Words.getLong(bytes, at);
        }
        return ((seen | Words.getPartial(bytes, at, length - at)) & 0x8080808080808080L) == 0;
    }

    /// Appends `count` spaces, or none if that is negative.
    public void pad(int count) {
        for (int i = 0; i < count; i++) {
            append(' ');
        }
    }

    /// Appends text as it stands between the quotes of a JSON string.
    public void appendJsonEscaped(byte[] source, int start, int count) {
        int plain = start;
        for (int at = start; at < start + count; at++) {
            byte b = source[at];
            if (b == '"' || b == '\\' || (b >= 0 && b < ' ')) {
                append(source, plain, at - plain);
                plain = at + 1;
                appendEscape(b);
            }
        }
        append(source, plain, start + count - plain);
    }

    private void appendEscape(byte b) {
        append('\\');
        int named = "\"\\\b\f\n\r\t".indexOf(b);
        if (named >= 0) {
            append("\"\\bfnrt".charAt(named));
        } else {
            append("u00");
            append(HEX[b >> 4]);
            append(HEX[b & 15]);
        }
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
