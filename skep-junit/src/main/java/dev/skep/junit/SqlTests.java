package dev.skep.junit;

import dev.skep.testing.Outcome;
import dev.skep.testing.SqlTest;
import dev.skep.testing.TestFinder;
import dev.skep.testing.TestRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;

/// Makes the tests that `skep test` would run part of a Java build.
public final class SqlTests {
    private SqlTests() {}

    /// For a `@TestFactory` method to return. Fails if there are none.
    public static List<DynamicTest> in(Path folder) {
        List<SqlTest> tests = TestFinder.find(folder);
        Assertions.assertFalse(tests.isEmpty(), () -> "There is no NAME.test.hql in " + folder + ".");
        return tests.stream()
                .map(test -> DynamicTest.dynamicTest(
                        test.file().getFileName() + ": " + test.name(),
                        test.file().toUri().resolve(test.file().toUri().getRawPath() + "?line=" + test.line()),
                        () -> run(test)))
                .toList();
    }

    private static void run(SqlTest test) {
        try (var runner = new TestRunner(Map.of(), Map.of(), null)) {
            Outcome outcome = runner.run(test);
            if (!outcome.passed()) {
                Assertions.fail(outcome.message());
            }
        }
    }
}
