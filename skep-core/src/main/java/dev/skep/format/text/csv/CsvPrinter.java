package dev.skep.format.text.csv;

import dev.skep.format.FormatSpec;
import dev.skep.format.text.field.FieldPrinter;
import dev.skep.format.text.field.FieldRules;
import dev.skep.format.text.field.ValuePrinter;
import dev.skep.format.text.json.JsonPrinter;
import dev.skep.format.text.line.LinePrinter;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.Vector;
import dev.skep.vector.text.Ascii;
import dev.skep.vector.text.TextBuffer;
import java.util.Base64;

/// Writes CSV, with quotes only where a field would otherwise read back as something else.
public final class CsvPrinter implements LinePrinter {
    private final CsvDialect dialect;
    private final FieldRules rules;
    private final byte[] nullText;
    private final boolean[] needsQuotes = new boolean[256];
    private final ValuePrinter[] printers;

    public CsvPrinter(FormatSpec spec) {
        dialect = CsvDialect.of(spec);
        rules = CsvDialect.rules(spec);
        nullText = spec.property(FieldRules.NULL_FORMAT, "").isEmpty() ? new byte[0] : rules.nullMarker();
        for (int b : new int[] {dialect.separator(), dialect.quote(), '\n', '\r'}) {
            needsQuotes[b] = true;
        }
        printers = spec.columns().stream()
                .map(column -> printer(column.type(), spec))
                .toArray(ValuePrinter[]::new);
    }

    @Override
    public void print(Vector[] columns, int row, TextBuffer out) {
        int start = out.length();
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                out.append(dialect.separator());
            }
            if (columns[i].isNull(row)) {
                out.append(nullText);
            } else {
                printers[i].print(columns[i], row, out);
            }
        }
        if (out.length() - start < columns.length) {
            // A line of empty fields would be skipped as an empty row.
            out.append(FieldRules.HIVE_NULL);
        }
    }

    private ValuePrinter printer(Type type, FormatSpec spec) {
        Kind kind = type.kind();
        if (kind.isNested()) {
            return quoting(new JsonPrinter(spec).of(type));
        }
        var plain = new FieldPrinter(type, rules, Base64.getEncoder());
        if (kind.isText() && dialect.guardsFormulas()) {
            return quoting(guarding(plain));
        }
        return plain.mayPrint(dialect.separator()) || plain.mayPrint(dialect.quote()) ? quoting(plain) : plain;
    }

    private ValuePrinter quoting(ValuePrinter plain) {
        return (vector, row, out) -> {
            int start = out.length();
            plain.print(vector, row, out);
            if (out.holdsAny(start, needsQuotes)
                    || start == out.length()
                    || Ascii.isSpaces(out.bytes(), start, start + 1)
                    || rules.isNullMarker(out.bytes(), start, out.length() - start)) {
                Quotes.enclose(dialect.quote(), start, out);
            }
        };
    }

    private static ValuePrinter guarding(ValuePrinter plain) {
        return (vector, row, out) -> {
            int start = out.length();
            plain.print(vector, row, out);
            if (Formulas.isFormula(out.bytes(), start, out.length())) {
                Formulas.guard(start, out);
            }
        };
    }
}
