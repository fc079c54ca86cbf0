package dev.skep.cli.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/// Shows as escapes the characters of users' text that a terminal would take as commands, or that would reorder a line.
public final class Visible {
    private Visible() {}

    /// Tabs and line ends become escapes too.
    public static String line(String text) {
        return escape(text, false);
    }

    /// Tabs and line feeds stay.
    public static String lines(String text) {
        return escape(text, true);
    }

    /// Applies [#lines] to UTF-8 that is written in whole characters.
    public static OutputStream stream(OutputStream terminal) {
        return new FilterOutputStream(terminal) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                out.write(lines(new String(bytes, start, length, UTF_8)).getBytes(UTF_8));
            }
        };
    }

    private static String escape(String text, boolean keepLayout) {
        StringBuilder shown = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isCommand(c) && !(keepLayout && (c == '\n' || c == '\t'))) {
                shown = shown != null ? shown : new StringBuilder().append(text, 0, i);
                shown.append(
                        switch (c) {
                            case '\t' -> "\\t";
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            default -> "\\u%04x".formatted((int) c);
                        });
            } else if (shown != null) {
                shown.append(c);
            }
        }
        return shown == null ? text : shown.toString();
    }

    /// Controls, line and paragraph separators, and the embeddings and isolates of bidirectional text.
    private static boolean isCommand(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
