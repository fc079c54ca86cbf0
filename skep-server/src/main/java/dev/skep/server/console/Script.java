package dev.skep.server.console;

import dev.skep.ScriptStatement;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The editor's text, and which of it to run.
///
/// @param text whose line ends each count as one position
/// @param selection null for every statement. An empty one stands for the statement at that place.
/// @param explain whether only to explain the statements
record Script(String text, @Nullable Range selection, boolean explain) {
    private static final String EXPLAIN = "EXPLAIN ";
    private static final int SHOWN_LENGTH = 200;

    /// Positions in the text, from 0, of which `to` is not included.
    record Range(int from, int to) {}

    /// @param statement what is run, which is the text in `range` after perhaps a prefix
    record Piece(ScriptStatement statement, Range range) {
        String beginning() {
            return statement.text().substring(0, Math.min(statement.text().length(), SHOWN_LENGTH));
        }

        /// Where the statement's text would start, prefix and all.
        int origin() {
            return range.to() - statement.text().length();
        }
    }

    Script {
        text = text.replace("\r\n", "\n").replace('\r', '\n');
    }

    static Script whole(String text) {
        return new Script(text, null, false);
    }

    List<Piece> pieces() {
        Range range = selection == null ? new Range(0, text.length()) : selection;
        if (range.from() < 0 || range.from() > range.to() || range.to() > text.length()) {
            throw new SkepException(ErrorCode.INVALID_ARGUMENT, "The selection is not within the text.");
        }
        List<Piece> pieces = range.from() == range.to() ? nearest(split(text), range.from()) : split(only(range));
        if (pieces.isEmpty()) {
            throw new SkepException(ErrorCode.SYNTAX, "There is no statement to run.");
        }
        return explain ? pieces.stream().map(Script::explained).toList() : pieces;
    }

    /// Blanks what comes before `range`, so that positions and line numbers stay those of the editor.
    private String only(Range range) {
        return text.substring(0, range.from())
                        .codePoints()
                        .mapToObj(each -> each == '\n' ? "\n" : " ".repeat(Character.charCount(each)))
                        .collect(Collectors.joining())
                + text.substring(range.from(), range.to());
    }

    private static List<Piece> split(String source) {
        var pieces = new ArrayList<Piece>();
        int line = 1;
        int lineStart = 0;
        int end = 0;
        for (ScriptStatement statement : ScriptStatement.split(source)) {
            for (; line < statement.line(); line++) {
                lineStart = source.indexOf('\n', lineStart) + 1;
            }
            int start = source.indexOf(statement.text(), Math.max(lineStart, end));
            end = start + statement.text().length();
            pieces.add(new Piece(statement, new Range(start, end)));
        }
        return pieces;
    }

    /// The statement that the cursor is in, or that starts or ends on its line; else the next; else the last.
    private List<Piece> nearest(List<Piece> pieces, int cursor) {
        var found = new ArrayList<Piece>();
        int lineStart = text.lastIndexOf('\n', cursor - 1) + 1;
        for (Piece piece : pieces) {
            boolean begun = piece.range().from() <= cursor;
            if (begun || found.isEmpty() || found.getLast().range().to() < lineStart) {
                found.add(piece);
            }
            if (!begun) {
                break;
            }
        }
        return found.isEmpty() ? List.of() : List.of(found.getLast());
    }

    private static Piece explained(Piece piece) {
        ScriptStatement plain = piece.statement();
        return plain.text().matches("(?is)explain\\b.*")
                ? piece
                : new Piece(new ScriptStatement(EXPLAIN + plain.text(), plain.line()), piece.range());
    }
}
