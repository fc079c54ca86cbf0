package dev.skep.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.error.SkepException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@WithSkep(clock = "2025-06-02 08:00:00", variables = "apiary=north")
class WithSkepTest {
    @BeforeEach
    void createTable(Session session) {
        session.run("CREATE TABLE hives (id INT, apiary STRING)");
    }

    @RepeatedTest(2)
    @WithSkep(scripts = "src/test/resources/one-hive.hql")
    void eachRunStartsAfreshAndRunsItsScriptsOnce(TestWarehouse warehouse) {
        warehouse.run("INSERT INTO hives SELECT id, NULL FROM seed");
        assertThat(warehouse.rows("SELECT * FROM hives")).containsExactly(Arrays.asList("7", null));
    }

    @Test
    void jdbcSharesTheSession(TestWarehouse warehouse, Connection connection, Warehouse whole) throws SQLException {
        warehouse.run("CREATE TEMPORARY TABLE mine AS SELECT '${apiary}' AS apiary");
        try (connection;
                ResultSet rows = connection.createStatement().executeQuery("SELECT apiary FROM mine")) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString(1)).isEqualTo("north");
        }
        warehouse.assertRows("SELECT count(*) FROM mine", "1");
        assertThat(whole.catalog().tableNames("default")).containsExactly("hives");
    }

    @Test
    void aDifferenceIsShown(TestWarehouse warehouse) {
        warehouse.run("INSERT INTO hives VALUES (1, 'north'), (2, 'south')");
        warehouse.assertRows("SELECT * FROM hives", "2 | south\n1 | north");
        assertThatThrownBy(() -> warehouse.assertRows("SELECT * FROM hives", "1 | north\n2 | east"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("- 2  | east\n+ 2  | south");
        assertThatThrownBy(() -> warehouse.assertRowsInOrder("SELECT id FROM hives ORDER BY id", "2\n1"))
                .hasMessageContaining("their order is not");
    }

    @Test
    void aFailureNamesItsLine(TestWarehouse warehouse) {
        assertThatThrownBy(() -> warehouse.run("SELECT 1;\nSELECT * FROM bees"))
                .isInstanceOf(SkepException.class)
                .hasMessageStartingWith("line 2: Table not found bees.");
    }

    @Nested
    @WithSkep(settings = "hive.local.time.zone=Asia/Tokyo")
    class Within {
        @Test
        @WithSkep(variables = "apiary=south")
        void annotationsAddUp(TestWarehouse warehouse) {
            // 08:00 in Tokyo is 23:00 UTC on day 20,240.
            warehouse.assertRows(
                    "SELECT '${apiary}', current_date, unix_timestamp()", "south | 2025-06-02 | 1748818800");
        }
    }

    @TestFactory
    List<DynamicTest> theExample() {
        return SqlTests.in(Path.of("../examples/testing"));
    }
}
