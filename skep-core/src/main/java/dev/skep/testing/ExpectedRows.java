package dev.skep.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Rows as a person wrote them down.
///
/// @param names the columns that the cells are for; none for all, in order
/// @param nullIsText whether NULL may also be the string, since the rows' form cannot tell the two apart
public record ExpectedRows(List<String> names, List<List<@Nullable String>> rows, boolean nullIsText) {
    private static final Pattern RULE = Pattern.compile("[\\s|+:]*-{3}[-\\s|+:]*");

    /// Reads a table with bars between its cells, as [Cells] writes them. Its first line names the columns if a
    /// rule follows it, as in Markdown and in what Beeline prints.
    public static ExpectedRows parse(List<String> lines) {
        List<String> names = List.of();
        var rows = new ArrayList<List<@Nullable String>>();
        List<String> table = lines.stream().filter(line -> !line.isBlank()).toList();
        for (int i = 0; i < table.size(); i++) {
            if (!RULE.matcher(table.get(i)).matches()) {
                rows.add(Cells.split(table.get(i)));
            } else if (names.isEmpty() && rows.size() == 1 && (i == 1 || i + 1 < table.size())) {
                names = rows.removeFirst().stream().map(String::valueOf).toList();
            }
        }
        return new ExpectedRows(names, rows, false);
    }
}
