package dev.skep.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// A piece of text that is still being typed, for highlighting and completion. Unlike the parser's tokens, any text
/// has them: a quote or comment that is never closed runs to the end.
public record Lexeme(Kind kind, String text, int start) {
    public enum Kind {
        KEYWORD,
        NAME,
        QUOTED_NAME,
        STRING,
        NUMBER,
        COMMENT,
        /// Any other character.
        SYMBOL
    }

    /// All but the spaces, in order.
    public static List<Lexeme> scan(String text) {
        var lexemes = new ArrayList<Lexeme>();
        for (int start = 0; start < text.length(); ) {
            if (Characters.isSpace(text.charAt(start))) {
                start++;
            } else {
                boolean afterDot = start > 0 && text.charAt(start - 1) == '.';
                lexemes.add(at(text, start, afterDot));
                start = lexemes.getLast().end();
            }
        }
        return lexemes;
    }

    /// In upper case, sorted.
    public static List<String> keywords() {
        return Tokenizer.KEYWORDS.keySet().stream().sorted().toList();
    }

    private static Lexeme at(String text, int start, boolean afterDot) {
        char first = text.charAt(start);
        if (Characters.isWordPart(first)) {
            String word = text.substring(start, Characters.endOfWord(text, start));
            boolean keyword = !afterDot && Tokenizer.KEYWORDS.containsKey(word.toUpperCase(Locale.ROOT));
            return new Lexeme(Character.isDigit(first) ? Kind.NUMBER : keyword ? Kind.KEYWORD : Kind.NAME, word, start);
        }
        boolean quoted = Characters.isQuote(first);
        int end = quoted ? Characters.endOfQuoted(text, start) : Characters.endOfComment(text, start);
        if (end == start) {
            return new Lexeme(Kind.SYMBOL, Character.toString(text.codePointAt(start)), start);
        }
        Kind kind = !quoted ? Kind.COMMENT : first == '`' ? Kind.QUOTED_NAME : Kind.STRING;
        return new Lexeme(kind, text.substring(start, end < 0 ? text.length() : end), start);
    }

    public int end() {
        return start + text.length();
    }

    /// Whether this is the word or symbol `spelling`, in any case.
    public boolean is(String spelling) {
        return text.equalsIgnoreCase(spelling);
    }
}
