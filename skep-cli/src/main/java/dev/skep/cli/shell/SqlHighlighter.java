package dev.skep.cli.shell;

import dev.skep.cli.display.Visible;
import dev.skep.syntax.Lexeme;
import java.util.List;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/// Colours the entry that is being typed.
///
/// @param styled false only to show its control characters as text
record SqlHighlighter(boolean styled) implements Highlighter {
    private static final int TAB_WIDTH = 4;

    @Override
    public AttributedString highlight(LineReader reader, String entry) {
        var shown = new AttributedStringBuilder().tabs(TAB_WIDTH);
        List<Lexeme> lexemes = styled ? Lexeme.scan(entry) : List.of();
        int end = 0;
        for (int i = 0; i < lexemes.size(); i++) {
            Lexeme lexeme = lexemes.get(i);
            boolean called = i + 1 < lexemes.size() && entry.startsWith("(", lexeme.end());
            shown.append(Visible.lines(entry.substring(end, lexeme.start())));
            shown.styled(style(lexeme, called), Visible.lines(lexeme.text()));
            end = lexeme.end();
        }
        return shown.append(Visible.lines(entry.substring(end))).toAttributedString();
    }

    private static AttributedStyle style(Lexeme lexeme, boolean called) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (lexeme.kind()) {
            case KEYWORD -> plain.bold().foreground(AttributedStyle.BLUE);
            case STRING -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER -> plain.foreground(AttributedStyle.MAGENTA);
            case COMMENT -> plain.faint();
            case NAME -> called ? plain.foreground(AttributedStyle.CYAN) : plain;
            case QUOTED_NAME, SYMBOL -> plain;
        };
    }
}
