package dev.skep.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateHistoryTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET fs.s3a.secret.key=abc;",
                "select 1;\nset hivevar:db_PASSWORD = abc;",
                "SET /* later */ fs.azure.account.key.bees.dfs.core.windows.net=abc;",
                "CREATE TABLE t (n INT) TBLPROPERTIES ('hive.sql.dbcp.password' = 'abc');",
                "SET url=jdbc:postgresql://db/hive?user=bee&password=abc;",
                "CREATE EXTERNAL TABLE t (n INT) LOCATION 's3a://id:ab/c@bucket/t';",
                "SELECT * FROM users WHERE api_token = \"abc\";",
                "SELECT aes_decrypt(card, 'abc') FROM orders;"
            })
    void secretsAreSeen(String entry) {
        assertThat(PrivateHistory.holdsSecret(entry)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET fs.s3a.secret.key;",
                "SET skep.lenient=true;",
                "SELECT token FROM a JOIN b ON a.token = b.token WHERE day = '2025-01-01';",
                "CREATE EXTERNAL TABLE t (n INT) LOCATION 'abfs://data@bees.dfs.core.windows.net/t';",
                "LOAD DATA INPATH 'hdfs://namenode:8020/t' INTO TABLE t;"
            })
    void otherStatementsAreKept(String entry) {
        assertThat(PrivateHistory.holdsSecret(entry)).isFalse();
    }

    @Test
    void theFileIsItsOwnersAlone(@TempDir Path home) throws IOException {
        Path file = PrivateHistory.file(Map.of("HOME", home.toString()));
        assertThat(file).isEqualTo(home.resolve(".local/state/skep/history"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(PrivateHistory.file(Map.of("HOME", home.toString(), "SKEP_HISTORY", "")))
                .isNull();
        assertThat(PrivateHistory.file(Map.of("HOME", file.toString()))).isNull();
    }
}
