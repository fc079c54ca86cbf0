package dev.skep.format.export;

import dev.skep.type.Column;
import dev.skep.vector.text.TextBuffer;
import java.util.List;

public final class MarkdownExport implements Export {
    /// What starts emphasis, code, links, HTML, entities, formulas or the next cell.
    private static final boolean[] MARKUP = DelimitedExport.setOf("\\|`*~[]<>&$");

    private final List<Column> columns;
    private final TextBuffer value = new TextBuffer();

    public MarkdownExport(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public void start(TextBuffer out) {
        append(
                (column, text) -> {
                    text.append(columns.get(column).name());
                    return true;
                },
                out);
        columns.forEach(column -> out.append(column.type().kind().isNumber() ? "|---:" : "|---"));
        out.append("|\n");
    }

    @Override
    public void append(Row row, TextBuffer out) {
        for (int i = 0; i < columns.size(); i++) {
            out.append('|');
            out.append(' ');
            value.setLength(0);
            if (row.appendText(i, value)) {
                appendEscaped(out);
            } else {
                out.append("*NULL*");
            }
            out.append(' ');
        }
        out.append('|');
        out.append('\n');
    }

    private void appendEscaped(TextBuffer out) {
        for (int i = 0; i < value.length(); i++) {
            int b = at(i);
            if (b == '\n') {
                out.append("<br>");
            } else if (b < ' ' || b == 0x7f) {
                out.append("&#" + b + ";");
            } else {
                boolean emphasis = b == '_' && !(isAlphanumeric(at(i - 1)) && isAlphanumeric(at(i + 1)));
                boolean address = b == ':' && at(i + 1) == '/';
                if (MARKUP[b] || emphasis || address) {
                    out.append('\\');
                }
                out.append(b);
            }
        }
    }

    private int at(int index) {
        return index >= 0 && index < value.length() ? value.bytes()[index] & 0xFF : ' ';
    }

    private static boolean isAlphanumeric(int b) {
        return b < 0x80 && Character.isLetterOrDigit(b);
    }
}
