package dev.skep.syntax;

import dev.skep.syntax.grammar.HiveQlParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/// Makes the grammar's tokens. The text of a string or of a quoted name is its value.
///
/// A generated lexer would cost more to warm up than a small script takes to run.
final class Tokenizer {
    static final Map<String, Integer> KEYWORDS = keywords();
    private static final Map<String, Integer> SYMBOLS = Map.ofEntries(
            Map.entry("(", HiveQlParser.OPEN),
            Map.entry(")", HiveQlParser.CLOSE),
            Map.entry("[", HiveQlParser.OPEN_SQUARE),
            Map.entry("]", HiveQlParser.CLOSE_SQUARE),
            Map.entry(",", HiveQlParser.COMMA),
            Map.entry(".", HiveQlParser.DOT),
            Map.entry(":", HiveQlParser.COLON),
            Map.entry(";", HiveQlParser.SEMICOLON),
            Map.entry("=", HiveQlParser.EQUAL),
            Map.entry("==", HiveQlParser.EQUAL),
            Map.entry("<>", HiveQlParser.NOT_EQUAL),
            Map.entry("!=", HiveQlParser.NOT_EQUAL),
            Map.entry("<=>", HiveQlParser.NULL_SAFE_EQUAL),
            Map.entry("<", HiveQlParser.LESS),
            Map.entry("<=", HiveQlParser.LESS_OR_EQUAL),
            Map.entry(">", HiveQlParser.GREATER),
            Map.entry(">=", HiveQlParser.GREATER_OR_EQUAL),
            Map.entry("+", HiveQlParser.PLUS),
            Map.entry("-", HiveQlParser.DASH),
            Map.entry("*", HiveQlParser.STAR),
            Map.entry("/", HiveQlParser.SLASH),
            Map.entry("%", HiveQlParser.MODULO),
            Map.entry("||", HiveQlParser.CONCAT),
            Map.entry("&", HiveQlParser.AMPERSAND),
            Map.entry("|", HiveQlParser.BAR),
            Map.entry("^", HiveQlParser.CARET),
            Map.entry("~", HiveQlParser.TILDE),
            Map.entry("!", HiveQlParser.NOT));
    private static final int LONGEST_SYMBOL = 3;

    private final SourceText source;
    private final String text;

    private final List<CommonToken> tokens = new ArrayList<>();
    private int position;

    private Tokenizer(SourceText source) {
        this.source = source;
        this.text = source.text();
    }

    /// All the tokens, the last being the end of the text.
    static List<CommonToken> tokenize(SourceText source) {
        var tokenizer = new Tokenizer(source);
        while (tokenizer.position < tokenizer.text.length()) {
            tokenizer.next();
        }
        tokenizer.position =
                tokenizer.tokens.isEmpty() ? 0 : tokenizer.tokens.getLast().getStopIndex() + 1;
        tokenizer.add(Token.EOF, "", tokenizer.position);
        Brackets.classify(tokenizer.tokens);
        return tokenizer.tokens;
    }

    static boolean isKeyword(int type) {
        return type >= HiveQlParser.ADD;
    }

    /// How a keyword or symbol is written.
    static String spelling(int type) {
        return SYMBOLS.entrySet().stream()
                .filter(symbol -> !isKeyword(type) && symbol.getValue() == type)
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst()
                .orElse(HiveQlParser.VOCABULARY.getSymbolicName(type));
    }

    private static Map<String, Integer> keywords() {
        var keywords = new HashMap<String, Integer>();
        for (int type = HiveQlParser.ADD; type <= HiveQlParser.VOCABULARY.getMaxTokenType(); type++) {
            keywords.put(HiveQlParser.VOCABULARY.getSymbolicName(type), type);
        }
        for (String unit : List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND")) {
            keywords.put(unit, HiveQlParser.TIME_UNIT);
            keywords.put(unit.concat("S"), HiveQlParser.TIME_UNIT);
        }
        return keywords;
    }

    private void next() {
        char c = text.charAt(position);
        if (Characters.isSpace(c)) {
            position++;
        } else if (Characters.isQuote(c)) {
            quoted(c);
        } else if (isDigit(position) || (c == '.' && isDigit(position + 1) && !followsOperand())) {
            number();
        } else if (Characters.isWordPart(c)) {
            word();
        } else {
            commentOrSymbol();
        }
    }

    private void quoted(char quote) {
        int end = Characters.endOfQuoted(text, position);
        if (end < 0) {
            throw source.error(position, "this quote is never closed");
        }
        String content = text.substring(position + 1, end - 1);
        if (quote == '`') {
            if (content.isEmpty()) {
                throw source.error(position, "a name cannot be empty");
            }
            add(HiveQlParser.QUOTED_IDENTIFIER, content.replace("``", "`"), end);
        } else {
            add(HiveQlParser.STRING, Literals.unescape(content), end);
        }
    }

    private void number() {
        int end = skipDigits(position);
        boolean whole = !text.startsWith(".", end);
        if (!whole) {
            end = skipDigits(end + 1);
        }
        if (text.startsWith("e", end) || text.startsWith("E", end)) {
            int digits = text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1;
            end = isDigit(digits) ? skipDigits(digits) : end;
        }
        int wordEnd = Characters.endOfWord(text, end);
        if (previousType() == HiveQlParser.DOT) {
            word();
        } else if (wordEnd == end || Literals.isNumberSuffix(text.substring(end, wordEnd))) {
            add(HiveQlParser.NUMBER, text.substring(position, wordEnd), wordEnd);
        } else if (whole) {
            // Hive's names may start with digits.
            word();
        } else {
            add(HiveQlParser.NUMBER, text.substring(position, end), end);
        }
    }

    private void word() {
        int end = Characters.endOfWord(text, position);
        if (text.startsWith("${", end - 1)) {
            throw source.error(end - 1, "this variable has no value; give it one with SET or --hivevar");
        }
        if (text.charAt(position) == '_' && encodedString()) {
            return;
        }
        String word = text.substring(position, end);
        boolean mustBeName =
                previousType() == HiveQlParser.DOT || text.startsWith(":", Characters.skipBlank(text, end));
        int type = mustBeName
                ? HiveQlParser.IDENTIFIER
                : KEYWORDS.getOrDefault(word.toUpperCase(Locale.ROOT), HiveQlParser.IDENTIFIER);
        add(type, word, end);
    }

    /// Reads `_charset 0xBYTES`, if that is what stands here.
    private boolean encodedString() {
        var match = Literals.EncodedString.PATTERN.matcher(text).region(position, text.length());
        if (!match.lookingAt()) {
            return false;
        }
        try {
            add(HiveQlParser.STRING, Literals.EncodedString.decode(match), match.end());
            return true;
        } catch (IllegalArgumentException _) {
            throw source.error(position, "expected the name of a character set, and two hex digits for each byte");
        }
    }

    private void commentOrSymbol() {
        int end = Characters.endOfComment(text, position);
        if (end < 0) {
            throw source.error(position, "this comment is never closed");
        }
        if (end > position) {
            if (text.startsWith("/*+", position) && previousType() == HiveQlParser.SELECT) {
                add(HiveQlParser.HINT, text.substring(position + 3, end - 2), end);
            }
            position = end;
            return;
        }
        for (end = Math.min(text.length(), position + LONGEST_SYMBOL); end > position; end--) {
            String symbol = text.substring(position, end);
            Integer type = SYMBOLS.get(symbol);
            if (type != null) {
                add(type, symbol, end);
                return;
            }
        }
        // The parser reports it, unless it stands in a statement that is refused by name.
        end = text.offsetByCodePoints(position, 1);
        add(HiveQlParser.STRAY_CHARACTER, text.substring(position, end), end);
    }

    private void add(int type, String value, int end) {
        int needed = neededAfter(previousType());
        if (needed != Token.INVALID_TYPE && needed != type) {
            tokens.getLast().setType(HiveQlParser.IDENTIFIER);
        }
        var token = new CommonToken(type, value);
        token.setStartIndex(position);
        token.setStopIndex(end - 1);
        tokens.add(token);
        Limits.check(tokens.size(), Limits.MAX_TOKENS, "words, values and symbols");
        position = end;
    }

    /// These words are keywords only before a certain token, and so can be aliases even without AS.
    private static int neededAfter(int keyword) {
        return switch (keyword) {
            case HiveQlParser.CLUSTER, HiveQlParser.DISTRIBUTE, HiveQlParser.SORT -> HiveQlParser.BY;
            case HiveQlParser.SEMI, HiveQlParser.ANTI -> HiveQlParser.JOIN;
            case HiveQlParser.IGNORE, HiveQlParser.RESPECT -> HiveQlParser.NULLS;
            case HiveQlParser.WITHIN -> HiveQlParser.GROUP;
            case HiveQlParser.LIMIT -> HiveQlParser.NUMBER;
            default -> Token.INVALID_TYPE;
        };
    }

    private int previousType() {
        return tokens.isEmpty() ? Token.INVALID_TYPE : tokens.getLast().getType();
    }

    private boolean followsOperand() {
        char before = position == 0 ? ' ' : text.charAt(position - 1);
        return Characters.isWordPart(before) || before == '`' || before == ')' || before == ']';
    }

    private boolean isDigit(int index) {
        return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }

    private int skipDigits(int start) {
        int end = start;
        while (isDigit(end)) {
            end++;
        }
        return end;
    }
}
