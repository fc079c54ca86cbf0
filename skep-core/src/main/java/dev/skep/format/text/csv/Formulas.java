package dev.skep.format.text.csv;

import dev.skep.vector.text.TextBuffer;

/// Keeps a spreadsheet from running users' text.
public final class Formulas {
    private Formulas() {}

    /// Whether text is, after any apostrophes, something that a spreadsheet would run. Other programs see the guard
    /// as data, so a dash or a phone number that calls nothing is left alone.
    public static boolean isFormula(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == '\'') {
            at++;
        }
        if (at == end || "+-@\t\r".indexOf(bytes[at]) < 0) {
            return at < end && bytes[at] == '=';
        }
        while (at < end && "(|=".indexOf(bytes[at]) < 0) {
            at++;
        }
        return at < end;
    }

    /// Puts an apostrophe before the text from `start` on.
    public static void guard(int start, TextBuffer out) {
        byte[] text = out.cut(start);
        out.append('\'');
        out.append(text);
    }
}
