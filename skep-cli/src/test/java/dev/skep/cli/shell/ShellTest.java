package dev.skep.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.cli.process.Streams;
import dev.skep.cli.script.Reporting;
import dev.skep.cli.script.RowFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What needs no real terminal. `.ci/terminal` has the rest.
class ShellTest {
    @TempDir
    Path folder;

    /// What the shell printed, without the line editor's own output and with every time as 0.
    private String typing(String keys) throws IOException {
        var screen = new ByteArrayOutputStream();
        var streams = new Streams(
                InputStream.nullInputStream(), screen, new PrintStream(screen, true, UTF_8), true, 80, Map.of());
        var reporting = new Reporting(RowFormat.TABLE, true, Reporting.Audience.SHELL, false, false);
        var keyboard = new ByteArrayInputStream(keys.getBytes(UTF_8));
        try (Warehouse warehouse = Warehouse.open(folder);
                Session session = warehouse.session();
                Terminal terminal =
                        new DumbTerminal("test", "dumb", keyboard, OutputStream.nullOutputStream(), UTF_8)) {
            new Shell(session, streams, reporting, terminal).run("here");
        }
        return screen.toString(UTF_8).replaceAll("\\d+\\.\\d{3} s", "0 s");
    }

    @Test
    void aStatementRunsAtItsSemicolonWithItsBackslashesAndBangs() throws IOException {
        assertThat(typing("SELECT 7 AS number, -- ;\n'a\\tb;\n!!' AS s;\n")).endsWith("""
                number │ s
                ───────┼──────────
                     7 │ a\\tb;\\n!!
                1 row in 0 s

                """);
    }

    @Test
    void aFailureDropsTheRestOfItsEntryButKeepsTheSession() throws IOException {
        assertThat(typing("SET hivevar:n=5; SELECT nonsense; SELECT 6 AS six;\nSELECT ${n} AS five;\n"))
                .containsSubsequence("OK in 0 s", "FAILED: ", "five", "5")
                .doesNotContain("six");
    }

    @Test
    void commandsNeedNoSemicolon() throws IOException {
        assertThat(typing(
                        "help\n\\nope\n\\format yaml\n\\format CSV\nSELECT 1 AS a, '\\u001b' AS b;\nexit\nSELECT 9;\n"))
                .containsSubsequence("Ctrl-D", "no command \\nope", "not 'yaml'")
                .endsWith("a,b\n1,\\u001b\n1 row in 0 s\n\n");
    }
}
