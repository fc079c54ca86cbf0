package dev.skep.junit;

import dev.skep.Result;
import dev.skep.Sandbox;
import dev.skep.ScriptFailure;
import dev.skep.ScriptStatement;
import dev.skep.Session;
import dev.skep.jdbc.SkepDriver;
import dev.skep.testing.ActualRows;
import dev.skep.testing.ExpectedRows;
import dev.skep.testing.RowDiff;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/// One test's warehouse. A statement that fails throws a [SkepException].
public final class TestWarehouse {
    private final Sandbox sandbox;

    TestWarehouse(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /// For writing the files that a script is to find, and reading those that it made.
    public Sandbox sandbox() {
        return sandbox;
    }

    public Session session() {
        return sandbox.session();
    }

    /// A JDBC connection to [#session()]. Closing it leaves the session open.
    public Connection connection() {
        return SkepDriver.connectionTo(session());
    }

    /// Runs statements as the command line would.
    public void run(String script) {
        if (sandbox.run(ScriptStatement.split(script), null, _ -> {}) instanceof ScriptFailure failure) {
            throw failure.toException();
        }
    }

    public void runFile(Path script) {
        if (sandbox.runFile(script, _ -> {}) instanceof ScriptFailure failure) {
            throw failure.toException();
        }
    }

    /// A query's rows, as Hive prints their values.
    public List<List<@Nullable String>> rows(String query) {
        return read(query).rows();
    }

    /// Fails, with a table of the differences, unless the query gives these rows in any order.
    ///
    /// @param expected a line for each row, with bars between its values
    public void assertRows(String query, String expected) {
        compare(query, expected, false);
    }

    public void assertRowsInOrder(String query, String expected) {
        compare(query, expected, true);
    }

    private void compare(String query, String expected, boolean ordered) {
        if (RowDiff.of(ExpectedRows.parse(expected.lines().toList()), read(query), ordered) instanceof String diff) {
            Assertions.fail(diff);
        }
    }

    private ActualRows read(String query) {
        try (Result result = session().execute(query)) {
            Assertions.assertTrue(result.hasRows(), () -> "This is no query: " + query);
            return ActualRows.of(result);
        }
    }
}
