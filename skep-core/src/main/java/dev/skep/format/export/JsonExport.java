package dev.skep.format.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.text.TextBuffer;
import dev.skep.vector.text.ValueText;
import java.util.HashSet;
import java.util.List;

public final class JsonExport implements Export {
    private enum Shape {
        /// A number or a boolean.
        BARE,
        STRING,
        NESTED
    }

    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final byte[][] keys;
    private final Shape[] shapes;
    private final TextBuffer value = new TextBuffer();
    private boolean empty = true;

    public JsonExport(List<Column> columns) {
        keys = new byte[columns.size()][];
        shapes = new Shape[keys.length];
        var taken = new HashSet<>(Column.names(columns));
        var seen = new HashSet<String>();
        for (int i = 0; i < keys.length; i++) {
            // Of two members with one name, most readers keep only the last.
            String name = columns.get(i).name();
            String key = name;
            if (!seen.add(name)) {
                for (int number = 2; !taken.add(key); number++) {
                    key = name + "_" + number;
                }
            }
            keys[i] = ValueText.jsonKey(key);
            shapes[i] = shape(columns.get(i).type());
        }
    }

    private static Shape shape(Type type) {
        if (type.kind().isNested()) {
            return hasBareText(type) ? Shape.STRING : Shape.NESTED;
        }
        return type.kind().isNumber() || type.kind() == Kind.BOOLEAN ? Shape.BARE : Shape.STRING;
    }

    /// Whether Hive prints some part of such a value without quotes, although it may hold JSON's punctuation.
    private static boolean hasBareText(Type type) {
        return (type instanceof Type.MapOf map && map.key().kind().isNested())
                || type.parts().stream().anyMatch(JsonExport::hasBareText)
                || List.of(Kind.BINARY, Kind.INTERVAL_DAY_TIME, Kind.INTERVAL_YEAR_MONTH)
                        .contains(type.kind());
    }

    @Override
    public void start(TextBuffer out) {
        out.append('[');
    }

    @Override
    public void append(Row row, TextBuffer out) {
        if (!empty) {
            out.append(',');
        }
        empty = false;
        out.append('\n');
        for (int i = 0; i < keys.length; i++) {
            out.append(i == 0 ? '{' : ',');
            out.append(keys[i]);
            value.setLength(0);
            if (!row.appendText(i, value)) {
                out.append(NULL);
                continue;
            }
            switch (shapes[i]) {
                case BARE -> appendBare(0, value.length(), false, out);
                case STRING -> appendString(0, value.length(), out);
                case NESTED -> appendNested(out);
            }
        }
        out.append('}');
    }

    @Override
    public void finish(TextBuffer out) {
        out.append(empty ? "]\n" : "\n]\n");
    }

    private void appendString(int start, int end, TextBuffer out) {
        out.append('"');
        out.appendJsonEscaped(value.bytes(), start, end - start);
        out.append('"');
    }

    /// JSON's keys are strings, and it has no numbers for NaN and the infinities.
    private void appendBare(int start, int end, boolean isKey, TextBuffer out) {
        byte last = value.bytes()[end - 1];
        if (isKey || last == 'N' || last == 'y') {
            appendString(start, end, out);
        } else {
            out.append(value.bytes(), start, end - start);
        }
    }

    /// Hive's text of a nested value is JSON, but for its bare words.
    private void appendNested(TextBuffer out) {
        byte[] text = value.bytes();
        for (int start = 0, end; start < value.length(); start = end) {
            end = start + 1;
            if (text[start] == '"') {
                while (text[end] != '"') {
                    end += text[end] == '\\' ? 2 : 1;
                }
                out.append(text, start, ++end - start);
            } else if (isPunctuation(text[start])) {
                out.append(text[start]);
            } else {
                while (!isPunctuation(text[end])) {
                    end++;
                }
                appendBare(start, end, text[end] == ':', out);
            }
        }
    }

    private static boolean isPunctuation(byte b) {
        return b == ',' || b == ':' || b == '[' || b == ']' || b == '{' || b == '}';
    }
}
