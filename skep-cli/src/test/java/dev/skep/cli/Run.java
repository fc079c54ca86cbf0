package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.process.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// What one run of the command line did.
record Run(int status, String out, String err) {
    static Run of(Path warehouse, String... arguments) {
        return withInput("", warehouse, arguments);
    }

    static Run withInput(String input, Path warehouse, String... arguments) {
        return named("skep", input, Map.of(), warehouse, arguments);
    }

    static Run named(String name, String input, Map<String, String> environment, Path warehouse, String... arguments) {
        var all = new ArrayList<>(List.of(arguments));
        all.add(
                !all.isEmpty() && List.of("demo", "ingest", "test").contains(all.getFirst()) ? 1 : 0,
                "--warehouse=" + warehouse);
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        int status =
                Main.run(name, all, new Streams(in, out, new PrintStream(err, true, UTF_8), false, 0, environment));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /// The rows of a run that must have succeeded.
    String rows() {
        assertThat(status).as(err).isZero();
        return out;
    }
}
