package dev.skep.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Aligns the lines of a [RowDiff]. A row can be copied from it into a test.
final class DiffTable {
    /// A longer cell is shown whole, but does not widen its column.
    private static final int MAX_WIDTH = 60;

    private record Line(String start, List<String> cells, String separator) {}

    private final List<Line> lines = new ArrayList<>();
    private final int[] widths;

    DiffTable(List<String> names) {
        widths = new int[names.size()];
        add(' ', new ArrayList<>(names));
    }

    void add(char mark, List<@Nullable String> values) {
        List<String> cells = values.stream().map(Cells::write).toList();
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, width(cells.get(i))));
        }
        lines.add(new Line(mark + " ", cells, " | "));
    }

    /// Marks these cells of the last row.
    void underline(List<Integer> columns) {
        List<String> above = lines.getLast().cells();
        List<String> marks = IntStream.range(0, widths.length)
                .mapToObj(i -> (columns.contains(i) ? "^" : " ").repeat(width(above.get(i))))
                .toList();
        lines.add(new Line("  ", marks, "   "));
    }

    void note(String text) {
        lines.add(new Line("  " + text, List.of(), ""));
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    @Override
    public String toString() {
        return lines.stream().map(this::text).collect(Collectors.joining("\n"));
    }

    private String text(Line line) {
        return IntStream.range(0, line.cells().size())
                .mapToObj(i -> line.cells().get(i)
                        + " ".repeat(Math.max(0, widths[i] - width(line.cells().get(i)))))
                .collect(Collectors.joining(line.separator(), line.start(), ""))
                .stripTrailing();
    }
}
