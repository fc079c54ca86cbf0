package dev.skep.format.export;

import dev.skep.vector.text.TextBuffer;

/// Writes one result: [#start], then each row, then [#finish]. The caller may empty the buffer between rows.
public interface Export {
    interface Row {
        /// Appends a value as Hive prints it, or appends nothing and answers false if it is NULL.
        boolean appendText(int column, TextBuffer out);
    }

    void start(TextBuffer out);

    void append(Row row, TextBuffer out);

    default void finish(TextBuffer out) {}
}
