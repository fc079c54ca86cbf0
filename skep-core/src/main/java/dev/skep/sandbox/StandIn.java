package dev.skep.sandbox;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The plainest statement that defines what a failed one meant to, so that a dry run can check what follows.
public final class StandIn {
    private static final Pattern DATABASE =
            Words.pattern("^CREATE (?:DATABASE|SCHEMA) (?:IF NOT EXISTS )?" + Words.NAME);
    private static final Pattern TABLE =
            Words.pattern("^CREATE (?:(?:TEMPORARY|EXTERNAL|TRANSACTIONAL|MANAGED) )*TABLE " + "(?:IF NOT EXISTS )?"
                    + Words.NAME + "\\s*(?=\\()");
    private static final Pattern PARTITIONS = Words.pattern("\\bPARTITIONED BY\\s*(?=\\()");
    private static final Pattern MATERIALIZED =
            Words.pattern("^CREATE MATERIALIZED VIEW (?:IF NOT EXISTS )?" + Words.NAME + ".*?\\bAS\\b");

    private StandIn() {}

    /// Null if `sql` does not say enough.
    public static @Nullable String of(String sql) {
        String bare = Words.bare(sql);
        Matcher database = DATABASE.matcher(bare);
        if (database.find()) {
            return database.group();
        }
        Matcher view = MATERIALIZED.matcher(sql);
        if (view.find()) {
            return "CREATE VIEW " + view.group("name") + " AS" + sql.substring(view.end());
        }
        Matcher table = TABLE.matcher(bare);
        if (!table.find()) {
            return null;
        }
        String columns = bracketed(bare, table.end());
        Matcher partitions = PARTITIONS.matcher(bare);
        return table.group()
                + columns
                + (partitions.find(table.end() + columns.length())
                        ? " " + partitions.group() + bracketed(bare, partitions.end())
                        : "");
    }

    /// From the bracket at `start` to its partner.
    private static String bracketed(String text, int start) {
        int depth = 0;
        for (int i = start; i < text.length(); i++) {
            depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
            if (depth == 0) {
                return text.substring(start, i + 1);
            }
        }
        return text.substring(start);
    }
}
