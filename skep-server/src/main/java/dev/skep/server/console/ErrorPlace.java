package dev.skep.server.console;

import dev.skep.error.SkepException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds the part of a statement that an error is about, by what its message says.
final class ErrorPlace {
    private static final Pattern POSITION = Pattern.compile("Syntax error at line (\\d+), column (\\d+)");
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

    /// The messages that name something unknown.
    private static final Pattern UNKNOWN =
            Pattern.compile("(?:Table not found|Database does not exist:|Invalid function"
                    + "|column reference|There is no field) '?(?:\\w+\\.)?(\\w+)");

    private ErrorPlace() {}

    /// The whole statement, if the message points at nothing in it.
    static Script.Range of(SkepException failure, Script.Piece piece) {
        String text = piece.statement().text();
        Matcher position = POSITION.matcher(failure.problem());
        Matcher unknown = UNKNOWN.matcher(failure.problem());
        // A position counts the text after its variables are replaced, or that of the file that SOURCE names.
        if (position.lookingAt() && !text.contains("${") && !text.matches("(?is)source\\s.*")) {
            int line = Integer.parseInt(position.group(1)) - piece.statement().line();
            int at = offset(text, line, Integer.parseInt(position.group(2)) - 1);
            Matcher token = TOKEN.matcher(text);
            return token.find(at)
                    ? within(piece, token.start(), token.end())
                    : within(piece, text.length() - 1, text.length());
        }
        if (unknown.find()) {
            Matcher name = Pattern.compile("(?i)(?<![\\w'\"])" + unknown.group(1) + "(?![\\w'\"])")
                    .matcher(text);
            if (name.find()) {
                return within(piece, name.start(), name.end());
            }
        }
        return piece.range();
    }

    /// Both count from 0, and the column counts code points.
    private static int offset(String text, int line, int column) {
        int start = 0;
        for (int i = 0; i < line && text.indexOf('\n', start) >= 0; i++) {
            start = text.indexOf('\n', start) + 1;
        }
        return text.offsetByCodePoints(start, Math.min(column, text.codePointCount(start, text.length())));
    }

    private static Script.Range within(Script.Piece piece, int from, int to) {
        return from + piece.origin() < piece.range().from()
                ? piece.range()
                : new Script.Range(piece.origin() + from, piece.origin() + to);
    }
}
