package dev.skep.cli.shell;

import dev.skep.Session;
import dev.skep.syntax.Lexeme;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/// Tells the line editor whether Enter ends an entry, and which word the cursor is in.
final class EntryParser implements Parser {
    private static final Pattern COMMAND =
            Pattern.compile("\\s*+(\\\\.*|(help|quit|exit)[\\s;]*)", Pattern.CASE_INSENSITIVE);

    /// An entry, and the part of a word that stands before its cursor.
    record Entry(String line, int start, int cursor) implements CompletingParsedLine {
        @Override
        public String word() {
            return line.substring(start, cursor);
        }

        @Override
        public int wordCursor() {
            return cursor - start;
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word());
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return wordCursor();
        }

        @Override
        public int rawWordLength() {
            return wordCursor();
        }
    }

    /// Whether an entry is for the shell itself, and so needs no semicolon.
    static boolean isCommand(String entry) {
        return COMMAND.matcher(entry).matches();
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isCommand(line) && !Session.isComplete(line)) {
            throw new EOFError(-1, cursor, "The statement has no semicolon yet.");
        }
        return new Entry(line, context == ParseContext.COMPLETE ? startOfWord(line, cursor) : cursor, cursor);
    }

    private static int startOfWord(String line, int cursor) {
        List<Lexeme> before = Lexeme.scan(line.substring(0, cursor));
        if (before.isEmpty()
                || before.getLast().end() < cursor
                || before.getLast().kind() == Lexeme.Kind.SYMBOL) {
            return cursor;
        }
        return before.getLast().start();
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }
}
