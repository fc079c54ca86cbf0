package dev.skep.vector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.ArrayVector;
import dev.skep.vector.BytesVector;
import dev.skep.vector.LongVector;
import dev.skep.vector.StructVector;
import dev.skep.vector.Values;
import dev.skep.vector.Vector;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Values of one type as Hive's command line and driver show them. Nested ones look like JSON. Thread-safe.
public final class ValueText {
    private final Type type;
    private final ScalarPrinter printer;
    private final List<ValueText> parts;
    private final List<byte[]> keys;

    /// @param zone in which to show a TIMESTAMP WITH LOCAL TIME ZONE
    public ValueText(Type type, ZoneId zone) {
        this.type = type;
        printer = new ScalarPrinter(type, zone);
        parts = type.parts().stream().map(part -> new ValueText(part, zone)).toList();
        keys = type instanceof Type.Struct(List<Column> fields)
                ? fields.stream().map(field -> jsonKey(field.name())).toList()
                : List.of();
    }

    /// `name` in quotes, and the colon after it.
    public static byte[] jsonKey(String name) {
        byte[] text = name.getBytes(UTF_8);
        var key = new TextBuffer();
        key.append('"');
        key.appendJsonEscaped(text, 0, text.length);
        key.append("\":");
        return key.cut(0);
    }

    /// The text of a [Java value][Values]; `NULL` for null.
    public static String print(@Nullable Object value, Type type, ZoneId zone) {
        String text = new ValueText(type, zone).string(Values.repeat(type, value, 1), 0);
        return text == null ? "NULL" : text;
    }

    /// The [Java value][Values] of a type that is not nested, or null if `text` spells none. Text is cut to length.
    public static @Nullable Object parse(String text, Type type, Spelling spelling, ZoneId zone) {
        byte[] bytes = text.getBytes(UTF_8);
        Vector vector = Vector.create(type);
        if (vector instanceof BytesVector strings) {
            strings.append(bytes, 0, Characters.fit(type, bytes, 0, bytes.length));
        } else {
            ScalarParser parser = ScalarParser.of(type, spelling, zone);
            if (!parser.parse(bytes, 0, bytes.length)) {
                return null;
            }
            parser.store(vector, vector.extend(1));
        }
        return Values.get(vector, type, 0);
    }

    /// The text of one row, or null where it is NULL.
    public @Nullable String string(Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        if (type.kind() != Kind.CHAR && vector.flat() instanceof BytesVector strings) {
            return strings.string(row);
        }
        var out = new TextBuffer();
        append(vector, row, out);
        return out.toString();
    }

    /// Appends the text of one row, `NULL` if it is. BINARY shows as text, and bytes that are not UTF-8 as U+FFFD.
    public void append(Vector vector, int row, TextBuffer out) {
        Vector flat = vector.flat();
        int start = out.length();
        if (flat.isNull(row)) {
            out.append("NULL");
        } else if (type.kind().isNested()) {
            appendJson(flat, row, out);
        } else {
            appendPlain(flat, row, out);
        }
        if (!out.isAscii(start) && !Utf8.isWellFormed(out.bytes(), start, out.length() - start)) {
            out.append(new String(out.cut(start), UTF_8));
        }
    }

    /// Appends one row of a flat vector as it is shown inside a nested value, leaving its bytes as they are.
    public void appendJson(Vector vector, int row, TextBuffer out) {
        if (vector.isNull(row)) {
            out.append("null");
            return;
        }
        switch (type.kind()) {
            case STRING, CHAR, VARCHAR -> {
                var strings = (BytesVector) vector;
                out.append('"');
                out.appendJsonEscaped(strings.data(), strings.start(row), strings.length(row));
                pad(strings, row, out);
                out.append('"');
            }
            case DATE, TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> {
                out.append('"');
                out.append(printer, vector, row);
                out.append('"');
            }
            case DECIMAL -> {
                out.append(printer, vector, row);
                out.setLength(NumberText.trimFraction(((Type.Decimal) type).scale(), out.bytes(), out.length()));
            }
            case ARRAY, MAP -> appendEntries((ArrayVector) vector, row, out);
            case STRUCT -> appendStruct((StructVector) vector, row, out);
            case UNION -> appendUnion((StructVector) vector, row, out);
            default -> appendPlain(vector, row, out);
        }
    }

    private void appendPlain(Vector vector, int row, TextBuffer out) {
        if (vector instanceof BytesVector strings) {
            out.append(strings.data(), strings.start(row), strings.length(row));
            pad(strings, row, out);
        } else {
            out.append(printer, vector, row);
        }
    }

    private void pad(BytesVector strings, int row, TextBuffer out) {
        if (type instanceof Type.Char(int length)) {
            int start = strings.start(row);
            out.pad(length - Characters.count(strings.data(), start, start + strings.length(row)));
        }
    }

    private void appendEntries(ArrayVector arrays, int row, TextBuffer out) {
        boolean isMap = type.kind() == Kind.MAP;
        out.append(isMap ? '{' : '[');
        for (int i = 0; i < arrays.length(row); i++) {
            int entry = arrays.start(row) + i;
            if (i > 0) {
                out.append(',');
            }
            if (isMap) {
                parts.getFirst().appendJson(arrays.keys(), entry, out);
                out.append(':');
            }
            parts.getLast().appendJson(isMap ? arrays.values() : arrays.elements(), entry, out);
        }
        out.append(isMap ? '}' : ']');
    }

    private void appendStruct(StructVector structs, int row, TextBuffer out) {
        out.append('{');
        for (int i = 0; i < keys.size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            out.append(keys.get(i));
            parts.get(i).appendJson(structs.field(i), row, out);
        }
        out.append('}');
    }

    private void appendUnion(StructVector unions, int row, TextBuffer out) {
        int tag = (int) ((LongVector) unions.field(0)).get(row);
        out.append("{" + tag + ":");
        parts.get(tag).appendJson(unions.field(tag + 1), row, out);
        out.append('}');
    }
}
