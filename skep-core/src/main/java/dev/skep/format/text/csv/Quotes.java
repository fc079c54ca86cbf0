package dev.skep.format.text.csv;

import dev.skep.vector.text.TextBuffer;

/// Quoting as RFC 4180 has it.
public final class Quotes {
    private Quotes() {}

    /// Puts `quote` around the text from `start` on, and doubles those within it.
    public static void enclose(byte quote, int start, TextBuffer out) {
        byte[] text = out.cut(start);
        byte[] target = out.room(2 * text.length + 2);
        int at = start;
        target[at++] = quote;
        for (byte b : text) {
            if (b == quote) {
                target[at++] = b;
            }
            target[at++] = b;
        }
        target[at++] = quote;
        out.setLength(at);
    }
}
