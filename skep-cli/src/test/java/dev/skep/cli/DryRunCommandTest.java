package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunCommandTest {
    @TempDir
    Path folder;

    @Test
    void theManualsExampleGivesItsReport() throws IOException {
        Matcher example = Pattern.compile("(?s)```hql file=legacy.hql\n(.*?)```.*?```text\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/testing.md")));
        assertThat(example.find()).isTrue();
        Path script = Files.writeString(folder.resolve("legacy.hql"), example.group(1));

        Run run = Run.of(folder.resolve("warehouse"), "--dry-run", "-f", script.toString());

        assertThat((run.out() + run.err()).replace(folder + "/", "")).isEqualTo(example.group(2));
        assertThat(run.status()).isOne();
        assertThat(folder.resolve("warehouse")).doesNotExist();
    }

    @Test
    void takesTheOptionsOfARealRun() throws IOException {
        Run.of(folder, "-e", "CREATE DATABASE d; CREATE TABLE d.t (n INT)").rows();
        Path init = Files.writeString(folder.resolve("init.hql"), "CREATE TEMPORARY MACRO twice(n INT) n * 2;");

        Run run = Run.withInput(
                "SELECT twice(${column}) FROM t; DROP TABLE t",
                folder,
                "--dry-run",
                "--database=d",
                "-d",
                "column=n",
                "-i",
                init.toString());

        assertThat(run.rows()).isEmpty();
        assertThat(run.err()).isEqualTo("3 statements: 0 errors, 0 unsupported. Nothing was run.\n");
        assertThat(Run.of(folder, "-e", "SHOW TABLES IN d").rows()).isEqualTo("t\n");
        assertThat(Run.of(folder, "demo", "--dry-run").status()).isEqualTo(2);
    }
}
