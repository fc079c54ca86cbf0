package dev.skep.cli.test;

import dev.skep.cli.process.Arguments.UsageException;
import dev.skep.cli.process.Interruption;
import dev.skep.cli.process.Streams;
import dev.skep.error.SkepException;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.testing.Outcome;
import dev.skep.testing.SqlTest;
import dev.skep.testing.TestFinder;
import dev.skep.testing.TestRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/// Runs the tests under some folders, several at a time, and reports them in the order of their files.
public final class TestCommand {
    private TestCommand() {}

    /// Answers whether all passed.
    public static boolean run(TestOptions options, Streams streams) throws UsageException, IOException {
        long start = System.nanoTime();
        List<SqlTest> tests = find(options);
        int jobs = Math.min(options.jobs, tests.size());
        var report = new ConsoleReport(streams, options.silent);
        var outcomes = new ArrayList<Outcome>();
        // The runner closes first, which cancels the tests that the pool would wait for.
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs);
                var runner = new TestRunner(settings(options, jobs), options.variables, options.keepIn);
                var _ = new Interruption(runner::close, streams.err())) {
            for (CompletableFuture<Outcome> running : tests.stream()
                    .map(test -> CompletableFuture.supplyAsync(() -> runner.run(test), pool))
                    .toList()) {
                outcomes.add(running.join());
                report.add(outcomes.getLast());
            }
        } catch (CompletionException e) {
            throw SkepException.from(e.getCause() == null ? e : e.getCause());
        }
        if (options.xml != null) {
            JunitXml.write(outcomes, options.xml);
        }
        report.finish(outcomes, Duration.ofNanos(System.nanoTime() - start));
        return outcomes.stream().allMatch(Outcome::passed);
    }

    /// Finding nothing is a mistake, or a misspelt folder would pass every build.
    private static List<SqlTest> find(TestOptions options) throws UsageException {
        String only = options.only.toLowerCase(Locale.ROOT);
        List<SqlTest> all;
        try {
            all = options.paths.stream()
                    .flatMap(path -> TestFinder.find(path).stream())
                    .distinct()
                    .toList();
        } catch (SkepException e) {
            throw new UsageException(e.problem());
        }
        if (all.isEmpty()) {
            throw new UsageException("There is no file called NAME.test.hql in "
                    + options.paths.stream().map(Path::toString).collect(Collectors.joining(" or ", "'", "'.")));
        }
        // A file that cannot be read may hold the test that is wanted.
        List<SqlTest> chosen = all.stream()
                .filter(test -> test.flaw() != null
                        || test.title().toLowerCase(Locale.ROOT).contains(only))
                .toList();
        if (chosen.isEmpty()) {
            throw new UsageException("No test has '" + options.only + "' in its name or its file's.");
        }
        return chosen;
    }

    /// The tests that run together share the heap.
    private static Map<String, String> settings(TestOptions options, int jobs) {
        var settings = new HashMap<>(options.settings);
        Settings checked = Settings.DEFAULTS.withAll(settings);
        for (var size : List.of(SkepSettings.MEMORY_LIMIT, SkepSettings.CACHE_SIZE)) {
            settings.putIfAbsent(size.key(), Long.toString(checked.get(size) / jobs));
        }
        return settings;
    }
}
