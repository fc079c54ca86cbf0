package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The statuses and streams are those of Hive 4.0.1's own command line, given the same arguments.
class AsHiveTest {
    @TempDir
    Path warehouse;

    @TempDir
    Path home;

    private Run hive(String... arguments) {
        return Run.named("hive", "", Map.of("HOME", home.toString()), warehouse, arguments);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            17 | -e,select * from missing
            20 | -e,create table t (a int); select nocol from t
            27 | -e,select nofn(1)
            64 | -e,selec 1
            64 | -e,create table t (a int); create table t (a int)
            88 | --database,nope,-e,select 1
             1 | -e,select assert_true(false)
             3 | -f,missing.hql
             1 | -i,missing.hql,-e,select 1
             1 | --frob
             2 | -e,select 1,-f,job.hql
             0 | -hiveconf,hive.cli.errors.ignore=true,-e,select nofn(1); select 2
             0 | --service,cli,-e,select 1
            """)
    void exitsAsHiveDoes(int status, String arguments) {
        assertThat(hive(arguments.split(",")).status()).isEqualTo(status);
    }

    @Test
    void verboseEchoesToStandardOutput() {
        assertThat(hive("-v", "-e", "select 1").rows()).isEqualTo("select 1\n1\n");
    }

    @Test
    void hivercRunsUnlessThereIsAnInitScript() throws IOException {
        Files.writeString(home.resolve(".hiverc"), "SET hivevar:from=hiverc;");
        Path init = Files.writeString(home.resolve("init.hql"), "");
        assertThat(hive("-e", "SELECT '${from}'").rows()).isEqualTo("hiverc\n");
        assertThat(hive("-i", init.toString(), "-e", "SELECT '${from}'").rows()).isEqualTo("${from}\n");
    }
}
