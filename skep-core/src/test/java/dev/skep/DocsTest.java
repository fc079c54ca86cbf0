package dev.skep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.error.SkepException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs the manual's examples. A page's `sql` blocks run in order, in one fresh warehouse.
///
/// - A `text` block right after one is its rows, or `FAILED:` and its error. Any white space equals any other.
/// - A block whose info string ends in `file=NAME` is a file. Later examples may quote its name, or a folder above it.
class DocsTest {
    private static final Path PROJECT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile(
            "^```(?<language>\\w*)(?: file=(?<file>\\S+))?\\n(?<body>.*?)^```$"
                    + "(?:\\s*^```text\\n(?<output>.*?)^```$)?",
            Pattern.MULTILINE | Pattern.DOTALL);

    static List<String> pages() throws IOException {
        try (Stream<Path> top = Files.list(PROJECT);
                Stream<Path> manual = Files.list(PROJECT.resolve("docs"))) {
            return Stream.concat(top, manual)
                    .map(page -> PROJECT.relativize(page).toString())
                    .filter(name -> name.endsWith(".md") && name.contains(System.getProperty("page", "")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}", quoteTextArguments = false)
    @MethodSource("pages")
    void examplesRun(String page, @TempDir Path scratch) throws IOException {
        var paths = new HashMap<String, Path>();
        try (Warehouse warehouse = Warehouse.open(scratch.resolve("warehouse"), Map.of("hive.local.time.zone", "UTC"));
                Session session = warehouse.session()) {
            for (MatchResult block : BLOCK.matcher(Files.readString(PROJECT.resolve(page)))
                    .results()
                    .toList()) {
                if (block.group("file") != null) {
                    Path file = scratch.resolve(block.group("file"));
                    Files.createDirectories(file.getParent());
                    Files.writeString(file, block.group("body"));
                    Stream.iterate(file, path -> !path.equals(scratch), Path::getParent)
                            .forEach(path -> paths.put(scratch.relativize(path).toString(), path));
                } else if (block.group("language").equals("sql")) {
                    String sql = block.group("body");
                    for (Map.Entry<String, Path> path : paths.entrySet()) {
                        sql = sql.replace("'" + path.getKey() + "'", "'" + path.getValue() + "'");
                    }
                    check(session, sql, block.group("output"), scratch);
                }
            }
        }
    }

    private static void check(Session session, String sql, String expected, Path scratch) {
        String output = output(session, sql).replace(scratch + "/", "");
        if (expected == null) {
            assertThat(output).as(sql).doesNotContain("FAILED:");
        } else {
            assertThat(output).as(sql).isEqualToNormalizingWhitespace(expected);
        }
    }

    private static String output(Session session, String sql) {
        var out = new ByteArrayOutputStream();
        try {
            session.run(sql, result -> {
                try {
                    result.writeTo(out);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            return out.toString(UTF_8);
        } catch (SkepException e) {
            return out.toString(UTF_8) + "FAILED: " + e.getMessage();
        }
    }
}
