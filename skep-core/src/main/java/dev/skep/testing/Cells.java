package dev.skep.testing;

import dev.skep.type.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// How a value is written in a table of rows, and when two values are the same.
final class Cells {
    /// The last digits of a floating-point sum depend on the order of its terms.
    private static final MathContext DOUBLE_DIGITS = new MathContext(10);

    private static final MathContext FLOAT_DIGITS = new MathContext(6);
    private static final Pattern CELL =
            Pattern.compile("\\G\\s*+(?:\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|(?<bare>[^|]*+))(?:(?<bar>\\|)|$)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("(?s)NULL|[\\s\"].*|.*\\s|.*[|\\p{C}\\p{Z}&&[^ ]].*|[-\\s+:]*");

    private Cells() {}

    /// The cells of a line, which may also start and end with a bar.
    static List<@Nullable String> split(String line) {
        String inner = line.strip();
        if (inner.length() > 1 && inner.startsWith("|") && inner.endsWith("|")) {
            inner = inner.substring(1, inner.length() - 1);
        }
        var cells = new ArrayList<@Nullable String>();
        Matcher cell = CELL.matcher(inner);
        while (cell.find()) {
            if (cell.group("quoted") instanceof String quoted) {
                cells.add(unescape(quoted));
            } else {
                String bare = cell.group("bare").strip();
                cells.add(bare.equals("NULL") ? null : bare);
            }
            if (cell.group("bar") == null) {
                break;
            }
        }
        return cells;
    }

    private static String unescape(String quoted) {
        return ESCAPE.matcher(quoted)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? Character.toString(Integer.parseInt(escape.group(1), 16))
                                : switch (escape.group(2)) {
                                    case "t" -> "\t";
                                    case "n" -> "\n";
                                    case "r" -> "\r";
                                    default -> escape.group(2);
                                }));
    }

    /// What [#split] reads as `value`. Nothing in it is invisible.
    static String write(@Nullable String value) {
        if (value == null || !NEEDS_QUOTES.matcher(value).matches()) {
            return value == null ? "NULL" : value;
        }
        var text = new StringBuilder("\"");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            int type = Character.getType(c);
            boolean invisible = type == Character.CONTROL || type == Character.FORMAT || Character.isSpaceChar(c);
            switch (c) {
                case '"', '\\' -> text.append('\\').append(c);
                case '\t' -> text.append("\\t");
                case '\n' -> text.append("\\n");
                case '\r' -> text.append("\\r");
                default -> text.append(invisible && c != ' ' ? "\\u%04X".formatted((int) c) : c);
            }
        }
        return text.append('"').toString();
    }

    /// A text that is equal for all the spellings of one value.
    static @Nullable String key(@Nullable String value, Kind kind) {
        if (value == null || kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.BINARY) {
            return value;
        }
        if (kind == Kind.CHAR) {
            return value.stripTrailing();
        }
        String text = value.strip();
        if (text.equalsIgnoreCase("NULL")) {
            return null;
        }
        return switch (kind) {
            case BOOLEAN -> text.toLowerCase(Locale.ROOT);
            case TIMESTAMP -> text.replace('T', ' ').replaceFirst("\\.0*$|(\\.\\d*[1-9])0+$", "$1");
            case DOUBLE -> number(text, DOUBLE_DIGITS);
            case FLOAT -> number(text, FLOAT_DIGITS);
            default -> kind.isNumber() ? number(text, MathContext.UNLIMITED) : text;
        };
    }

    private static String number(String text, MathContext digits) {
        try {
            return new BigDecimal(text, digits).stripTrailingZeros().toString();
        } catch (NumberFormatException | ArithmeticException _) {
            return text;
        }
    }
}
