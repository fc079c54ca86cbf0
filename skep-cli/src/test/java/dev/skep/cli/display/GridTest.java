package dev.skep.cli.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.RowSource;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GridTest {
    private static final List<Column> COLUMNS =
            List.of(new Column("text", Type.Simple.STRING), new Column("n", Type.Simple.INT));

    private static String grid(int width, List<? extends List<?>> rows) throws IOException {
        var out = new ByteArrayOutputStream();
        assertThat(Grid.print(RowSource.of(COLUMNS, rows), out, width, false)).isEqualTo(rows.size());
        return out.toString(UTF_8);
    }

    @Test
    void alignsByWhatTheEyeSees() throws IOException {
        assertThat(grid(80, List.of(List.of("蜜蜂", 1), List.of("e\u0301🐝", 22), Arrays.asList("ab", null))))
                .isEqualTo("""
                        text │    n
                        ─────┼─────
                        蜜蜂 │    1
                        e\u0301🐝  │   22
                        ab   │ NULL
                        """);
    }

    @Test
    void controlCharactersAreText() throws IOException {
        assertThat(grid(0, List.of(List.of("\u001b[2J\r\n\u009b" + (char) 0x202e, 1))))
                .contains("\\u001b[2J\\r\\n\\u009b\\u202e │ 1");
    }

    @Test
    void longTextWrapsAtSpaces() throws IOException {
        assertThat(grid(20, List.of(List.of("clover and heather and lime", 7)))).isEqualTo("""
                text             │ n
                ─────────────────┼──
                clover and       │ 7
                heather and lime │
                """);
    }

    @Test
    void columnsThatCannotFitGoOneToALine() throws IOException {
        assertThat(grid(20, List.of(List.of("twelve chars", 1234567)))).isEqualTo("""
                ── row 1 ───────────
                text │ twelve chars
                n    │ 1234567
                """);
    }

    @Test
    void aLaterPageThatIsWiderGetsItsOwnHeading() throws IOException {
        var rows = IntStream.range(0, 3000).mapToObj(n -> List.of("x", n)).toList();
        assertThat(grid(80, rows)).contains("x    │ 999\n\ntext │    n\n").containsOnlyOnce("text │    n");
    }

    @Test
    void noRowsStillShowTheirColumns() throws IOException {
        assertThat(grid(80, List.of())).isEqualTo("text │ n\n─────┼──\n");
    }

    @Test
    void everyLineFitsAndNothingIsLost() throws IOException {
        var random = new Random(4);
        for (int round = 0; round < 500; round++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(120), 0, 4).forEach(i -> text.append("bc 蜂".charAt(i)));
            int width = 12 + random.nextInt(60);
            String printed = grid(width, List.of(List.of(text.toString(), round)));
            assertThat(printed.lines()).allMatch(line -> line.replace("蜂", "..").length() <= width);
            assertThat(printed.replaceAll("[^bc蜂]", ""))
                    .isEqualTo(text.toString().replace(" ", ""));
        }
    }
}
