package dev.skep;

import dev.skep.format.export.CsvExport;
import dev.skep.format.export.Export;
import dev.skep.format.export.JsonExport;
import dev.skep.format.export.MarkdownExport;
import dev.skep.format.export.TsvExport;
import dev.skep.type.Column;
import dev.skep.vector.text.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/// Ways to write rows for another program, in UTF-8 and with their columns' names. In each, no value can pass for a
/// separator, for markup or for NULL.
public enum ResultFormat {
    /// Tabs between values. Tabs, line ends and backslashes are escaped with a backslash, and NULL is `\N`.
    TSV,
    /// Commas and quotes as in RFC 4180. NULL is an empty field, and the empty string is `""`.
    CSV,
    /// An array of objects, one to a line.
    JSON,
    /// A table as GitHub renders it.
    MARKDOWN;

    private static final int FLUSH_BYTES = 64 * 1024;

    /// Streams the remaining rows, and answers how many there were. In TSV and CSV, a string that a spreadsheet
    /// would run stands behind an apostrophe.
    public long write(RowSource rows, OutputStream out) throws IOException {
        return write(rows, out, true);
    }

    /// @param guardFormulas false for output that only programs read, to which the apostrophe would be data
    public long write(RowSource rows, OutputStream out, boolean guardFormulas) throws IOException {
        Export export = export(rows.columns(), guardFormulas);
        Export.Row row = rows instanceof Result result ? result::appendText : (i, text) -> appendText(rows, i, text);
        var buffer = new TextBuffer();
        long count = 0;
        export.start(buffer);
        for (; rows.next(); count++) {
            export.append(row, buffer);
            if (buffer.length() >= FLUSH_BYTES) {
                out.write(buffer.bytes(), 0, buffer.length());
                buffer.setLength(0);
            }
        }
        export.finish(buffer);
        out.write(buffer.bytes(), 0, buffer.length());
        return count;
    }

    private static boolean appendText(RowSource rows, int column, TextBuffer out) {
        String text = rows.text(column);
        if (text != null) {
            out.append(text);
        }
        return text != null;
    }

    private Export export(List<Column> columns, boolean guardFormulas) {
        return switch (this) {
            case TSV -> new TsvExport(columns, guardFormulas);
            case CSV -> new CsvExport(columns, guardFormulas);
            case JSON -> new JsonExport(columns);
            case MARKDOWN -> new MarkdownExport(columns);
        };
    }
}
