package dev.skep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFormatTest {
    private static final String AWKWARD = """
            SELECT -1 AS n, 'a,"b"' AS `=name`, 'x\\ty\\nz\\\\' AS s, '' AS empty, CAST(NULL AS STRING) AS missing,
              '=1+1' AS formula""";

    @TempDir
    Path folder;

    private String written(ResultFormat format, String sql) throws IOException {
        try (Warehouse warehouse = Warehouse.open(folder);
                Session session = warehouse.session()) {
            return written(format, session.execute(sql), true);
        }
    }

    private static String written(ResultFormat format, RowSource rows, boolean guard) throws IOException {
        var out = new ByteArrayOutputStream();
        format.write(rows, out, guard);
        return out.toString(UTF_8);
    }

    private static RowSource strings(List<String> values) {
        return RowSource.of(
                List.of(new Column("s", Type.Simple.STRING)),
                values.stream().map(List::of).toList());
    }

    @Test
    void csv() throws IOException {
        assertThat(written(ResultFormat.CSV, AWKWARD))
                .isEqualTo("n,'=name,s,empty,missing,formula\n-1,\"a,\"\"b\"\"\",\"x\ty\nz\\\",\"\",,'=1+1\n");
    }

    @Test
    void aLoneNullIsNoBlankLineInCsv() throws IOException {
        assertThat(written(ResultFormat.CSV, "SELECT CAST(NULL AS INT) AS n")).isEqualTo("n\n\"\"\n");
    }

    @Test
    void tsv() throws IOException {
        assertThat(written(ResultFormat.TSV, AWKWARD))
                .isEqualTo("n\t'=name\ts\tempty\tmissing\tformula\n-1\ta,\"b\"\tx\\ty\\nz\\\\\t\t\\N\t'=1+1\n");
    }

    @Test
    void theGuardSeesThroughQuotesAndCanBeLeftOff() throws IOException {
        List<String> values = List.of("\"=1\"", "@sum(1)", "-5", "\\N");
        assertThat(written(ResultFormat.TSV, strings(values), true)).isEqualTo("s\n'\"=1\"\n'@sum(1)\n-5\n\\\\N\n");
        assertThat(written(ResultFormat.TSV, strings(values), false)).isEqualTo("s\n\"=1\"\n@sum(1)\n-5\n\\\\N\n");
    }

    @Test
    void markdown() throws IOException {
        String sql = "SELECT 1 AS a_b, '<b>|*x* _y_ [l](http://h)\\n&' AS s, CAST(NULL AS DATE) AS d";
        assertThat(written(ResultFormat.MARKDOWN, sql)).isEqualTo("""
                | a_b | s | d |
                |---:|---|---|
                | 1 | \\<b\\>\\|\\*x\\* \\_y\\_ \\[l\\](http\\://h)<br>\\& | *NULL* |
                """);
    }

    @Test
    void jsonIsValidWhereHivesTextIsNot() throws IOException {
        String sql = """
                SELECT 1.50 AS n, true AS n, CAST('NaN' AS DOUBLE) AS n_2, DATE '2025-01-02' AS d, NULL AS nothing,
                  map(1, array(CAST('-Infinity' AS DOUBLE), NULL, 1e10)) AS m, named_struct('a', 'x":,\\\\') AS s,
                  create_union(0, 5) AS u, array(CAST('a,b' AS BINARY)) AS b""";
        assertThat(written(ResultFormat.JSON, sql)).isEqualTo("""
                [
                {"n":1.5,"n_3":true,"n_2":"NaN","d":"2025-01-02","nothing":null,"m":{"1":["-Infinity",null,1.0E10]},\
                "s":{"a":"x\\":,\\\\"},"u":{"0":5},"b":"[a,b]"}
                ]
                """);
        assertThat(written(ResultFormat.JSON, "SELECT 1 WHERE false")).isEqualTo("[]\n");
    }

    @Test
    void anyTextKeepsItsRow() throws IOException {
        var random = new Random(9);
        int[] alphabet = "a \t\r\n\0\u001b\\\"',;|=<*é蜂🐝".codePoints().toArray();
        var values = new ArrayList<String>();
        // Enough to fill the writer's buffer.
        while (values.size() < 10_000) {
            int[] text = random.ints(random.nextInt(9), 0, alphabet.length)
                    .map(i -> alphabet[i])
                    .toArray();
            values.add(new String(text, 0, text.length));
        }
        JsonNode rows = new ObjectMapper().readTree(written(ResultFormat.JSON, strings(values), true));
        assertThat(rows.findValuesAsText("s")).isEqualTo(values);
        assertThat(written(ResultFormat.TSV, strings(values), false)
                        .lines()
                        .skip(1)
                        .map(String::translateEscapes))
                .isEqualTo(values);
        assertThat(written(ResultFormat.MARKDOWN, strings(values), true).lines().skip(2))
                .hasSameSizeAs(values)
                .allMatch(line -> line.replaceAll("\\\\.|<br>", "").matches("\\|[^|<*\\p{Cc}]*\\|"));
    }
}
