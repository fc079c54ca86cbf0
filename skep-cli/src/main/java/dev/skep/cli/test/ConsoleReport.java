package dev.skep.cli.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.cli.display.Elapsed;
import dev.skep.cli.display.Style;
import dev.skep.cli.display.Visible;
import dev.skep.cli.process.Streams;
import dev.skep.testing.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/// Prints a line for each test, with the reason under each that failed.
///
/// @param silent whether to leave out those that passed
record ConsoleReport(Streams streams, boolean silent) {
    void add(Outcome outcome) throws IOException {
        String title = Visible.line(outcome.test().title());
        if (!outcome.passed()) {
            String label = outcome.verdict() == Outcome.Verdict.FAILED ? "FAIL " : "ERROR";
            print(Style.FAILURE.apply(label + " " + title, streams.isStyled()) + "\n"
                    + Visible.lines(outcome.message()).indent(6));
        } else if (!silent) {
            print(Style.FAINT.apply("ok   ", streams.isStyled()) + " " + title);
        }
    }

    void finish(List<Outcome> outcomes, Duration elapsed) throws IOException {
        long passed = outcomes.stream().filter(Outcome::passed).count();
        long failed = outcomes.size() - passed;
        String counts = passed + " passed, " + failed + " failed";
        print((failed > 0 ? Style.FAILURE : Style.HEADING).apply(counts, streams.isStyled()) + " in "
                + Elapsed.format(elapsed, 2));
    }

    private void print(String line) throws IOException {
        streams.out().write((line + "\n").getBytes(UTF_8));
    }
}
