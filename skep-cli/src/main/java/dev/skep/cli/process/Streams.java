package dev.skep.cli.process;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;

/// The process's standard streams and its environment. Rows go to `out`, and all else to `err`.
///
/// @param terminal whether a person is at both `in` and `out`
/// @param columns the width of the terminal that `err` goes to, or 0 if it goes elsewhere
public record Streams(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean terminal,
        int columns,
        Map<String, String> environment) {
    public Streams withColumns(int width) {
        return new Streams(in, out, err, terminal, width, environment);
    }

    /// Whether `err` is a terminal that understands escape sequences.
    public boolean canRedraw() {
        return columns > 0 && !environment.getOrDefault("TERM", "dumb").equals("dumb");
    }

    /// Whether a person sees both streams, and has not asked for plain text (<https://no-color.org>).
    public boolean isStyled() {
        return terminal
                && canRedraw()
                && environment.getOrDefault("NO_COLOR", "").isEmpty();
    }
}
