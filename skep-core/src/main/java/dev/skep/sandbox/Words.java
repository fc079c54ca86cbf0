package dev.skep.sandbox;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Reads a statement that may not parse, as far as its words alone allow.
final class Words {
    static final String NAME = "(?<name>(?:`[^`]+`|\\w+)(?:\\s*\\.\\s*(?:`[^`]+`|\\w+))?)";

    private static final Pattern WORD = Pattern.compile("`[^`]+`|\\w+");
    private static final Pattern COMMENT_OR_STRING =
            Pattern.compile("(?s)--[^\\n]*+|/\\*.*?\\*/|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

    private Words() {}

    static Pattern pattern(String regex) {
        return Pattern.compile(regex.replace(" ", "\\s+"), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /// `sql` with its comments blanked and its strings emptied.
    static String bare(String sql) {
        return COMMENT_OR_STRING
                .matcher(sql)
                .replaceAll(found -> "'\"".indexOf(found.group().charAt(0)) < 0 ? " " : "''");
    }

    /// Its words and quoted names, in lower case.
    static Set<String> in(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(Words::plain)
                .collect(Collectors.toSet());
    }

    /// The last part of the [#NAME] in each match of `pattern`.
    static List<String> names(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> plain(WORD.matcher(match.group("name"))
                        .results()
                        .toList()
                        .getLast()
                        .group()))
                .toList();
    }

    private static String plain(String word) {
        return word.replace("`", "").toLowerCase(Locale.ROOT);
    }
}
