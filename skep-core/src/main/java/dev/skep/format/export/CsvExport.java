package dev.skep.format.export;

import dev.skep.format.text.csv.Quotes;
import dev.skep.type.Column;
import dev.skep.vector.text.TextBuffer;
import java.util.List;

public final class CsvExport extends DelimitedExport {
    /// With the separators that spreadsheets of other countries look for.
    private static final boolean[] NEEDS_QUOTES = setOf(",\"\r\n;\t");

    private final boolean oneColumn;

    public CsvExport(List<Column> columns, boolean guardFormulas) {
        super(columns, ',', guardFormulas);
        oneColumn = columns.size() == 1;
    }

    @Override
    void escape(int start, TextBuffer out) {
        if (start == out.length() || out.bytes()[start] == ' ' || out.holdsAny(start, NEEDS_QUOTES)) {
            Quotes.enclose((byte) '"', start, out);
        }
    }

    @Override
    void appendNull(TextBuffer out) {
        if (oneColumn) {
            // Most readers skip a blank line, which would lose the row.
            out.append("\"\"");
        }
    }
}
