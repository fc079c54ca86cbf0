package dev.skep.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A statement's text, cut at its `?` markers. Parameters become literals, so that they prune as constants do.
///
/// @param fragments one more than there are markers
record Template(List<String> fragments) {
    /// A marker, or a quote or comment that may hide one.
    private static final Pattern TOKEN = Pattern.compile(
            "\\?|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|‘[^’]*+’|“[^”]*+”|--[^\\r\\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);

    /// An INSERT up to its first row.
    private static final Pattern INSERT_OF_VALUES = Pattern.compile(
            "\\s*INSERT\\s+INTO\\s+(?:TABLE\\s)?(?!.*\\b(?:SELECT|VALUES\\b.*\\bVALUES)\\b)([^$]+)\\bVALUES\\s*(?=\\()",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern MARKERS_ALONE = Pattern.compile("\\(\\s*\\?(?:\\s*,\\s*\\?)*+\\s*\\)");
    private static final Pattern ROW_COUNT = Pattern.compile("\\b(LIMIT|OFFSET)\\s*$", Pattern.CASE_INSENSITIVE);

    static Template parse(String sql) {
        var fragments = new ArrayList<String>();
        int start = 0;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (sql.charAt(token.start()) == '?') {
                fragments.add(sql.substring(start, token.start()));
                start = token.end();
            }
        }
        fragments.add(sql.substring(start));
        return new Template(Collections.unmodifiableList(fragments));
    }

    int markerCount() {
        return fragments.size() - 1;
    }

    String fill(List<@Nullable Object> values) {
        var sql = new StringBuilder();
        boolean isRowCount = false;
        for (int i = 0; i < values.size(); i++) {
            String before = fragments.get(i);
            // LIMIT takes bare digits, without the suffix that marks a literal's type.
            isRowCount = ROW_COUNT.matcher(before).find() || (isRowCount && isComma(before));
            String literal =
                    isRowCount && values.get(i) instanceof Long count ? count.toString() : Literals.of(values.get(i));
            // The spaces keep `1-?` from becoming a comment when the value is negative.
            sql.append(before).append(' ').append(literal).append(' ');
        }
        return sql.append(fragments.getLast()).toString();
    }

    /// An `INSERT INTO target VALUES row` with one row, which has all the markers.
    record RowInsert(String target, Template row) {
        boolean hasMarkersAlone() {
            return MARKERS_ALONE.matcher(String.join("?", row.fragments())).matches();
        }

        /// One statement for many rows. Each value is converted to its column's type by itself, so they are the
        /// same.
        String fill(List<List<@Nullable Object>> rows) {
            return rows.stream()
                    .map(row::fill)
                    .collect(Collectors.joining(",", "INSERT INTO TABLE " + target + " VALUES ", ""));
        }
    }

    Optional<RowInsert> asRowInsert() {
        Matcher start = INSERT_OF_VALUES.matcher(fragments.getFirst());
        if (markerCount() == 0 || !start.lookingAt()) {
            return Optional.empty();
        }
        String row = String.join("?", fragments)
                .substring(start.end())
                .strip()
                .replaceFirst(";$", "")
                .strip();
        return isOneBracket(row) ? Optional.of(new RowInsert(start.group(1), parse(row))) : Optional.empty();
    }

    /// Whether the bracket that opens `text` is closed by its last character.
    private static boolean isOneBracket(String text) {
        String code = TOKEN.matcher(text).replaceAll("?");
        int depth = 0;
        int end = 0;
        do {
            char next = code.charAt(end++);
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        } while (depth > 0 && end < code.length());
        return depth == 0 && end == code.length();
    }

    private static boolean isComma(String fragment) {
        return fragment.strip().equals(",");
    }
}
