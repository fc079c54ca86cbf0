package dev.skep.testing;

import dev.skep.Sandbox;
import dev.skep.ScriptFailure;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.testing.Outcome.Verdict;
import dev.skep.testing.SqlTest.Expectation;
import dev.skep.testing.SqlTest.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Runs tests, each in a sandbox of its own. Thread-safe.
public final class TestRunner implements AutoCloseable {
    private record Fault(Verdict verdict, String message) {}

    private final Map<String, String> settings;
    private final Map<String, String> variables;
    private final @Nullable Path keepIn;
    private final Set<Sandbox> running = new HashSet<>();
    private boolean closed;

    /// @param keepIn where to leave the files of tests that fail, if anywhere
    public TestRunner(Map<String, String> settings, Map<String, String> variables, @Nullable Path keepIn) {
        this.settings = Map.copyOf(settings);
        this.variables = Map.copyOf(variables);
        this.keepIn = keepIn;
    }

    public Outcome run(SqlTest test) {
        long start = System.nanoTime();
        Fault fault = test.flaw() instanceof String flaw ? new Fault(Verdict.BROKEN, flaw) : runInSandbox(test);
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        return fault == null
                ? new Outcome(test, Verdict.PASSED, "", time)
                : new Outcome(test, fault.verdict(), fault.message(), time);
    }

    private @Nullable Fault runInSandbox(SqlTest test) {
        Sandbox sandbox = open();
        try (sandbox) {
            variables.forEach(sandbox.session()::define);
            for (Step step : test.steps()) {
                if (run(step, sandbox) instanceof Fault fault) {
                    return keepIn == null
                            ? fault
                            : new Fault(fault.verdict(), fault.message() + "\nIts files are in " + sandbox.keep());
                }
            }
            return null;
        } finally {
            forget(sandbox);
        }
    }

    private static @Nullable Fault run(Step step, Sandbox sandbox) {
        sandbox.lookFirstIn(step.file().toAbsolutePath().resolveSibling(""));
        Expectation expectation = step.expectation();
        boolean wantsRows = expectation != null && !(expectation instanceof SqlTest.Failure);
        var last = new ArrayList<ActualRows>();
        ScriptFailure failure =
                sandbox.run(List.of(step.statement()), step.file().toString(), result -> {
                    if (wantsRows && result.hasRows()) {
                        last.clear();
                        last.add(ActualRows.of(result));
                    }
                });
        if (failure != null && (!(expectation instanceof SqlTest.Failure) || isSkepsFault(failure))) {
            return new Fault(Verdict.BROKEN, failure.toString());
        }
        if (expectation == null) {
            return null;
        }
        String place = step.file() + ":" + expectation.line() + ": ";
        try {
            String difference = switch (expectation) {
                case SqlTest.Failure expected -> difference(expected.text(), failure);
                case Expectation _ when last.isEmpty() -> "Expected rows, but the statement before is no query.";
                case SqlTest.Rows rows -> RowDiff.of(ExpectedRows.parse(rows.table()), last.getFirst(), rows.ordered());
                case SqlTest.RowsInFile rows ->
                    RowDiff.of(
                            ExpectedFile.read(rows.file(), last.getFirst().columns()), last.getFirst(), rows.ordered());
            };
            return difference == null ? null : new Fault(Verdict.FAILED, place + difference);
        } catch (SkepException e) {
            return new Fault(Verdict.BROKEN, place + e.getMessage());
        }
    }

    private static boolean isSkepsFault(ScriptFailure failure) {
        return failure.error().code() == ErrorCode.INTERNAL;
    }

    private static @Nullable String difference(String text, @Nullable ScriptFailure failure) {
        String expected = "Expected an error with '" + text + "', but ";
        if (failure == null) {
            return expected + "there was none.";
        }
        return plain(String.valueOf(failure.error().getMessage())).contains(plain(text))
                ? null
                : expected + "there was another.\n" + failure;
    }

    private static String plain(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }

    private synchronized Sandbox open() {
        if (closed) {
            throw new SkepException(ErrorCode.CANCELLED, "The tests were cancelled.");
        }
        Sandbox sandbox = keepIn == null ? Sandbox.open(settings) : Sandbox.open(keepIn, settings);
        running.add(sandbox);
        return sandbox;
    }

    private synchronized void forget(Sandbox sandbox) {
        running.remove(sandbox);
    }

    /// Cancels the tests that are running, and deletes their files.
    @Override
    public synchronized void close() {
        closed = true;
        running.forEach(Sandbox::close);
    }
}
