package dev.skep.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends Connected {
    private ResultSet select(String sql, Object... values) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            prepared.setObject(i + 1, values[i]);
        }
        ResultSet results = prepared.executeQuery();
        results.next();
        return results;
    }

    @Test
    void valuesComeBackAsTheyWereBound() throws SQLException {
        for (Object value : List.of(
                true,
                Byte.MIN_VALUE,
                Short.MIN_VALUE,
                Integer.MIN_VALUE,
                Long.MIN_VALUE,
                0.1f,
                Double.NaN,
                -0.0,
                Double.MIN_VALUE,
                new BigDecimal("-12345678901234567890.0123456789"),
                new byte[] {0, -1},
                LocalDate.of(1, 2, 3),
                LocalDateTime.of(2024, 2, 29, 1, 2, 0, 123_456_789),
                LocalDateTime.of(2024, 2, 29, 1, 2),
                Instant.parse("2024-02-29T01:02:03Z"))) {
            assertThat((Object) select("SELECT ?", value).getObject(1, value.getClass()))
                    .isEqualTo(value);
        }
        assertThat(select("SELECT ?", Map.of("k", List.of(1, 2))).getString(1)).isEqualTo("{\"k\":[1,2]}");
    }

    @Test
    void textStaysText() throws SQLException {
        statement.execute("SET hivevar:x=substituted");
        String[] pieces = {
            "'", "\"", "\\", "${x}", ";", "--", "/*", "?", "\n", "\r", "\0", "’", "‘", "\u00a0", "%", "_", "u0041", "🐝"
        };
        var random = new Random(1);
        for (int i = 0; i < 100; i++) {
            var text = new StringBuilder();
            random.ints(6, 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            assertThat(select("SELECT ?", text.toString()).getString(1)).isEqualTo(text.toString());
        }
    }

    @Test
    void findsMarkersOnlyOutsideQuotesAndComments() throws SQLException {
        ResultSet row = select("SELECT 'it\\'s?' AS `?`, /* ? */ 1-? -- ?\n LIMIT ?, ?", -2, 0L, 1L);
        assertThat(row.getString(1)).isEqualTo("it's?");
        assertThat(row.getInt(2)).isEqualTo(3);
    }

    @Test
    void convertsToTheTypeThatIsAskedFor() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("SELECT ?, ?");
        prepared.setObject(1, "12", Types.INTEGER);
        prepared.setNull(2, Types.VARCHAR);
        ResultSet row = prepared.executeQuery();
        row.next();
        assertThat(row.getObject(1)).isEqualTo(12);
        assertThat(row.getObject(2)).isNull();
    }

    @Test
    void namesAParameterThatIsMissingOrOutOfRange() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("SELECT ?, ?");
        prepared.setInt(1, 1);
        assertThat(prepared.getParameterMetaData().getParameterCount()).isEqualTo(2);
        assertThatThrownBy(prepared::execute).hasMessage("Parameter 2 has not been set.");
        assertThatThrownBy(() -> prepared.setInt(3, 1)).hasMessageContaining("no parameter 3");
    }

    @Test
    void aBatchOfInsertsWritesOneFile() throws SQLException {
        statement.execute("CREATE TABLE t (n INT, s STRING)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t (n, s) VALUES (?, ?)");
        for (int n = 1; n <= 1000; n++) {
            insert.setInt(1, n);
            insert.setString(2, n % 2 == 0 ? null : "odd");
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(1000).containsOnly(1);
        assertThat(insert.executeBatch()).isEmpty();
        ResultSet totals =
                statement.executeQuery("SELECT sum(n) n, count(s) s, count(DISTINCT INPUT__FILE__NAME) f FROM t");
        assertThat(rows(totals, "n", "s", "f")).containsExactly("500500 500 1");
    }

    @Test
    void aBatchConvertsAsInsertDoesAndIsAtomic() throws SQLException {
        statement.execute("CREATE TABLE t (n TINYINT, s STRING, seen TIMESTAMP) PARTITIONED BY (p STRING)");
        PreparedStatement insert =
                connection.prepareStatement("insert into table t partition (p='a b') values(?,?,?);");
        insert.setString(1, "7");
        insert.setLong(2, 8);
        insert.setObject(3, LocalDate.of(2024, 2, 29));
        insert.execute();
        insert.addBatch();
        insert.executeBatch();

        insert.addBatch();
        insert.setInt(1, 300);
        insert.addBatch();
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOf(BatchUpdateException.class)
                .hasMessageContaining("300");
        assertThat(rows(statement.executeQuery("SELECT * FROM t"), "n", "s", "seen", "p"))
                .containsExactly("7 8 2024-02-29 00:00:00.0 a b", "7 8 2024-02-29 00:00:00.0 a b");
    }

    @Test
    void aBatchOfRowsWithExpressionsIsOneStatement() throws SQLException {
        statement.execute("CREATE TABLE t (n INT, s STRING, note STRING)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (? * 2, upper(?), ')?') ;");
        PreparedStatement two = connection.prepareStatement("INSERT INTO t VALUES (?, 'a', ''), (0, 'b', '')");
        for (int n = 1; n <= 100; n++) {
            insert.setInt(1, n);
            insert.setString(2, n % 2 == 0 ? null : "odd");
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(100).containsOnly(1);
        ResultSet totals = statement.executeQuery(
                "SELECT sum(n) n, count(s) s, max(s) m, max(note) q, count(DISTINCT INPUT__FILE__NAME) f FROM t");
        assertThat(rows(totals, "n", "s", "m", "q", "f")).containsExactly("10100 50 ODD )? 1");
        two.setInt(1, 1);
        two.addBatch();
        assertThat(two.executeBatch()).containsExactly(2);
    }

    @Test
    void aFailedBatchReportsWhatRanBeforeIt() throws SQLException {
        statement.addBatch("CREATE TABLE t AS SELECT 1 AS n");
        statement.addBatch("INSERT INTO missing VALUES (1)");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).hasSize(1));
    }
}
