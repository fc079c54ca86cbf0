package dev.skep.cli.shell;

import dev.skep.syntax.Lexeme;
import dev.skep.syntax.Lexeme.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What the unfinished statement around a word says about that word. Names are in lower case, without their quotes.
///
/// @param statement its lexemes on both sides of the word, without comments
/// @param position how many of them are before the word
record Surroundings(List<Lexeme> statement, int position) {
    /// A name that may be a table's, as in `sales.orders AS o`.
    record Mention(
            @Nullable String database,
            String table,
            @Nullable String alias) {}

    static Surroundings of(EntryParser.Entry entry) {
        var statement = new ArrayList<Lexeme>();
        int position = 0;
        for (Lexeme lexeme : Lexeme.scan(entry.line())) {
            boolean before = lexeme.end() <= entry.start();
            if (lexeme.is(";")) {
                if (!before) {
                    break;
                }
                statement.clear();
                position = 0;
            } else if (lexeme.kind() != Kind.COMMENT && (before || lexeme.start() >= entry.cursor())) {
                statement.add(lexeme);
                position += before ? 1 : 0;
            }
        }
        return new Surroundings(statement, position);
    }

    /// The lexeme that is `distance` before the word, in upper case; empty if there is none.
    String before(int distance) {
        return distance > position
                ? ""
                : statement.get(position - distance).text().toUpperCase(Locale.ROOT);
    }

    /// Whether a name, a value or a closing bracket is before the word, which can then only be a keyword or a new
    /// alias.
    boolean followsOperand() {
        return switch (statement.get(position - 1).kind()) {
            case NAME, QUOTED_NAME, STRING, NUMBER -> true;
            case SYMBOL ->
                before(1).equals(")")
                        || (before(1).equals("*") && List.of("SELECT", ",", ".").contains(before(2)));
            case KEYWORD, COMMENT -> false;
        };
    }

    /// The `a` of `a.word`.
    @Nullable
    String qualifier() {
        return before(1).equals(".") ? nameAt(position - 2) : null;
    }

    /// The `a.b.` of `SET a.b.word`, or null if the word is no part of a setting's name.
    @Nullable
    String settingPrefix() {
        if (!List.of("SET", "RESET").contains(before(position == 0 ? 1 : position))) {
            return null;
        }
        var prefix = new StringBuilder();
        statement.subList(1, position).forEach(part -> prefix.append(part.text()));
        return prefix.isEmpty() || (before(1).equals(".") && prefix.indexOf("=") < 0) ? prefix.toString() : null;
    }

    /// Whether the word follows a comma of a FROM clause.
    boolean continuesFrom() {
        if (!before(1).equals(",")) {
            return false;
        }
        for (int distance = 2; distance <= position; distance++) {
            if (List.of("FROM", "SELECT", "BY", "(", "VIEW", "SET", "VALUES").contains(before(distance))) {
                return before(distance).equals("FROM");
            }
        }
        return false;
    }

    /// Every name, since the catalog is a better judge of which are tables than half a statement is.
    List<Mention> mentions() {
        var mentions = new ArrayList<Mention>();
        for (int i = 0; i < statement.size(); i++) {
            if (nameAt(i) instanceof String name) {
                String database = i > 0 && statement.get(i - 1).is(".") ? nameAt(i - 2) : null;
                boolean as = i + 1 < statement.size() && statement.get(i + 1).is("AS");
                mentions.add(new Mention(database, name, nameAt(as ? i + 2 : i + 1)));
            }
        }
        return mentions;
    }

    private @Nullable String nameAt(int index) {
        if (index < 0 || index >= statement.size()) {
            return null;
        }
        Lexeme lexeme = statement.get(index);
        return switch (lexeme.kind()) {
            case NAME, KEYWORD, QUOTED_NAME -> unquote(lexeme.text());
            default -> null;
        };
    }

    static String unquote(String name) {
        return name.replaceAll("^`|`$", "").replace("``", "`").toLowerCase(Locale.ROOT);
    }
}
