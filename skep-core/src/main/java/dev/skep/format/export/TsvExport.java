package dev.skep.format.export;

import dev.skep.type.Column;
import dev.skep.vector.text.TextBuffer;
import java.util.List;

public final class TsvExport extends DelimitedExport {
    private static final String ESCAPED = "\t\n\r\\";
    private static final boolean[] NEEDS_ESCAPE = setOf(ESCAPED);

    public TsvExport(List<Column> columns, boolean guardFormulas) {
        super(columns, '\t', guardFormulas);
    }

    @Override
    void escape(int start, TextBuffer out) {
        if (out.holdsAny(start, NEEDS_ESCAPE)) {
            for (byte b : out.cut(start)) {
                int escape = ESCAPED.indexOf(b);
                if (escape >= 0) {
                    out.append('\\');
                }
                out.append(escape >= 0 ? "tnr\\".charAt(escape) : b);
            }
        }
    }

    @Override
    void appendNull(TextBuffer out) {
        out.append('\\');
        out.append('N');
    }
}
