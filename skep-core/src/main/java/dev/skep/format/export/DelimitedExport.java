package dev.skep.format.export;

import dev.skep.format.text.csv.Formulas;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.vector.text.TextBuffer;
import java.util.List;

/// A line of names and a line for each row, such as a spreadsheet opens.
abstract sealed class DelimitedExport implements Export permits CsvExport, TsvExport {
    private final List<Column> columns;
    private final char separator;
    private final boolean guardFormulas;
    /// The columns whose values may hold any character.
    private final boolean[] free;

    DelimitedExport(List<Column> columns, char separator, boolean guardFormulas) {
        this.columns = columns;
        this.separator = separator;
        this.guardFormulas = guardFormulas;
        free = new boolean[columns.size()];
        for (int i = 0; i < free.length; i++) {
            Kind kind = columns.get(i).type().kind();
            free[i] = kind.isText() || kind.isNested() || kind == Kind.BINARY;
        }
    }

    /// Rewrites the text from `start` on, so that it reads as one field.
    abstract void escape(int start, TextBuffer out);

    abstract void appendNull(TextBuffer out);

    static boolean[] setOf(String characters) {
        var set = new boolean[256];
        characters.chars().forEach(c -> set[c] = true);
        return set;
    }

    @Override
    public final void start(TextBuffer out) {
        for (int i = 0; i < free.length; i++) {
            int start = out.length();
            out.append(columns.get(i).name());
            protect(start, out);
            out.append(i + 1 < free.length ? separator : '\n');
        }
    }

    @Override
    public final void append(Row row, TextBuffer out) {
        for (int i = 0; i < free.length; i++) {
            int start = out.length();
            if (!row.appendText(i, out)) {
                appendNull(out);
            } else if (free[i]) {
                protect(start, out);
            }
            out.append(i + 1 < free.length ? separator : '\n');
        }
    }

    private void protect(int start, TextBuffer out) {
        if (guardFormulas) {
            // In tab-separated text, a spreadsheet would take the quotes off "=1".
            int first = separator == '\t' && start < out.length() && out.bytes()[start] == '"' ? start + 1 : start;
            if (Formulas.isFormula(out.bytes(), first, out.length())) {
                Formulas.guard(start, out);
            }
        }
        escape(start, out);
    }
}
