package dev.skep.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatabaseMetaDataTest extends Connected {
    private DatabaseMetaData metaData;

    @BeforeEach
    void createTables() throws SQLException {
        metaData = connection.getMetaData();
        statement.execute("CREATE DATABASE bees");
        statement.execute("""
                CREATE TABLE bees.hive_log (id INT NOT NULL COMMENT 'key', weight DECIMAL(5,1), PRIMARY KEY (id) DISABLE)
                COMMENT 'Weighings' PARTITIONED BY (day DATE)""");
        statement.execute("CREATE VIEW bees.hivexlog AS SELECT id FROM bees.hive_log");
    }

    @Test
    void listsDatabasesAsSchemas() throws SQLException {
        assertThat(rows(metaData.getSchemas(), "TABLE_SCHEM")).containsExactly("bees", "default");
        assertThat(rows(metaData.getSchemas(null, "B%"), "TABLE_SCHEM")).containsExactly("bees");
    }

    @Test
    void listsTablesByPatternAndType() throws SQLException {
        assertThat(rows(metaData.getTables(null, null, "hive_log", null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
                .containsExactly("hive_log TABLE Weighings", "hivexlog VIEW null");
        assertThat(rows(metaData.getTables(null, "bees", "hive\\_log", null), "TABLE_NAME"))
                .containsExactly("hive_log");
        assertThat(rows(metaData.getTables(null, null, "%", new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("hivexlog");
    }

    @Test
    void listsColumnsWithPartitionColumnsLast() throws SQLException {
        assertThat(rows(
                        metaData.getColumns(null, "bees", "hive\\_log", null),
                        "ORDINAL_POSITION",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "IS_NULLABLE",
                        "REMARKS"))
                .containsExactly("1 id INT NO key", "2 weight DECIMAL(5,1) YES null", "3 day DATE YES null");
        assertThat(rows(metaData.getPrimaryKeys(null, "bees", "hive_log"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("id 1");
    }

    @Test
    void listsForeignKeysAndDefaults() throws SQLException {
        statement.execute(
                "CREATE TABLE notes (hive INT DEFAULT 7, CONSTRAINT about FOREIGN KEY (hive) REFERENCES bees.hive_log (id) DISABLE)");
        String[] shown = {"FK_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME", "PKTABLE_SCHEM", "PKCOLUMN_NAME"};
        assertThat(rows(metaData.getImportedKeys(null, "default", "notes"), shown))
                .containsExactly("about notes hive bees id");
        assertThat(rows(metaData.getExportedKeys(null, "bees", "hive_log"), shown))
                .containsExactly("about notes hive bees id");
        assertThat(rows(metaData.getExportedKeys(null, "default", "notes"), shown))
                .isEmpty();
        assertThat(rows(metaData.getColumns(null, null, "notes", null), "COLUMN_DEF"))
                .containsExactly("7");
    }

    @Test
    void listsTypesAndFunctions() throws SQLException {
        assertThat(rows(metaData.getTypeInfo(), "TYPE_NAME", "PRECISION")).contains("DECIMAL 38", "CHAR 255");
        assertThat(rows(metaData.getFunctions(null, null, "concat%"), "FUNCTION_NAME"))
                .containsExactly("concat", "concat_ws");
    }

    /// Tools such as Beeline call them all when they connect.
    @Test
    void answersEveryQuestionThatTakesNoArgument() throws ReflectiveOperationException, SQLException {
        for (Method method : DatabaseMetaData.class.getMethods()) {
            if (method.getParameterCount() == 0) {
                assertThat(method.invoke(metaData)).as(method.getName()).isNotNull();
            }
        }
        assertThat(metaData.supportsTransactions()).isFalse();
        assertThat(metaData.supportsOuterJoins()).isTrue();
    }
}
