package dev.skep.testing;

import dev.skep.ScriptStatement;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.testing.SqlTest.Expectation;
import dev.skep.testing.SqlTest.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a test file: HiveQL in which comments start tests and say what the statement before them must give.
final class TestFile {
    private static final Pattern TEST = directive("test\\s*:\\s*(?<name>.*)");
    private static final Pattern NO_ROWS = directive("expect no rows[.:]?");
    private static final Pattern ROWS = directive("expect rows?(?<ordered> in order)?\\s*(?::\\s*(?<row>.*))?");
    private static final Pattern ROWS_IN_FILE = directive("expect rows(?<ordered> in order)? from:? (?<file>.+)");
    private static final Pattern ERROR = directive("expect error\\s*:\\s*(?<text>.+)");

    /// Also what was probably meant as one: a misspelling must not make a test that checks nothing.
    private static final Pattern ANY_DIRECTIVE =
            directive("test\\s*:.*|expect\\b.*|expect(?:s|ed)(?: rows?| errors?| output| results?)?\\s*:.*");

    private static final Pattern COMMENT = Pattern.compile("(?s)--[^\n]*|/\\*.*?\\*/");
    private static final Pattern QUERY = Pattern.compile("(?i)(?:SELECT|SHOW|DESC|DESCRIBE)\\b");

    private final Path file;
    private final List<Step> shared = new ArrayList<>();
    private final List<SqlTest> tests = new ArrayList<>();
    private List<Step> steps = shared;

    /// The rows that comments are being added to.
    private @Nullable List<String> table;

    TestFile(Path file) {
        this.file = file;
        String text = TextFiles.read(file);
        int position = 0;
        int line = 1;
        int lineStart = 0;
        for (ScriptStatement statement : ScriptStatement.split(text)) {
            int firstOfGap = line;
            for (; line < statement.line(); line++) {
                lineStart = text.indexOf('\n', lineStart) + 1;
            }
            int start = text.indexOf(statement.text(), Math.max(position, lineStart));
            readComments(text.substring(position, start), firstOfGap);
            add(statement);
            position = start + statement.text().length();
            lineStart = text.lastIndexOf('\n', position - 1) + 1;
            line += (int) statement.text().chars().filter(c -> c == '\n').count();
        }
        readComments(text.substring(position), line);
        requireChecked(shared);
        tests.forEach(test -> requireChecked(test.steps()));
    }

    private static Pattern directive(String regex) {
        return Pattern.compile("--+\\s*(?:" + regex.replace(" ", "\\s+") + ")", Pattern.CASE_INSENSITIVE);
    }

    /// Its statements, for a file of set-up.
    List<Step> asSetUp() {
        if (!tests.isEmpty()) {
            throw flaw(tests.getFirst().line(), "A file of set-up cannot hold tests.", "Move them to NAME.test.hql.");
        }
        return shared;
    }

    /// @param setUp what each runs first
    List<SqlTest> tests(List<Step> setUp) {
        if (tests.isEmpty() && shared.isEmpty()) {
            throw flaw(1, "The file has no statements.", null);
        }
        List<SqlTest> own = tests.isEmpty() ? List.of(new SqlTest(file, 1, nameOf(file), List.of(), null)) : tests;
        var whole = new ArrayList<SqlTest>();
        for (SqlTest test : own) {
            var all = new ArrayList<>(setUp);
            all.addAll(shared);
            all.addAll(test.steps());
            boolean empty = !tests.isEmpty() && test.steps().isEmpty();
            whole.add(new SqlTest(
                    file,
                    test.line(),
                    test.name(),
                    all,
                    empty ? file + ":" + test.line() + ": The test has no statements." : null));
        }
        return whole;
    }

    static String nameOf(Path file) {
        return file.getFileName().toString().replaceFirst("(?i)\\.test\\.\\w+$", "");
    }

    private void add(ScriptStatement statement) {
        List<String> lines = statement.text().lines().toList();
        for (int i = 1; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (List.of(TEST, NO_ROWS, ROWS, ROWS_IN_FILE, ERROR).stream()
                    .anyMatch(directive -> directive.matcher(line).matches())) {
                throw flaw(
                        statement.line() + i,
                        "This comment is inside the statement that starts on line " + statement.line() + ".",
                        "End that with a semicolon.");
            }
        }
        steps.add(new Step(file, statement, null));
    }

    /// @param gap what lies between two statements
    private void readComments(String gap, int firstLine) {
        table = null;
        int line = firstLine;
        for (String each : withoutBlockComments(gap).split("\n", -1)) {
            String comment = each.replaceFirst("^[\\s;]+", "").stripTrailing();
            if (ANY_DIRECTIVE.matcher(comment).matches()) {
                table = null;
                readDirective(comment, line);
            } else if (table != null && comment.startsWith("--") && comment.length() > 2) {
                table.add(comment.substring(2));
            } else {
                table = null;
            }
            line++;
        }
    }

    /// A test that has been commented out takes its expectations with it. The line ends stay.
    private static String withoutBlockComments(String gap) {
        return COMMENT.matcher(gap)
                .replaceAll(comment -> comment.group().startsWith("--")
                        ? "$0"
                        : comment.group().replaceAll("[^\n]+", ""));
    }

    private void readDirective(String comment, int line) {
        if (match(TEST, comment) instanceof Matcher found) {
            String name = found.group("name");
            if (name.isEmpty() || tests.stream().anyMatch(test -> test.name().equals(name))) {
                throw flaw(line, "Each test in a file needs a name of its own.", null);
            }
            steps = new ArrayList<>();
            tests.add(new SqlTest(file, line, name, steps, null));
        } else if (NO_ROWS.matcher(comment).matches()) {
            expect(new SqlTest.Rows(line, List.of(), false));
        } else if (match(ROWS_IN_FILE, comment) instanceof Matcher found) {
            expect(new SqlTest.RowsInFile(
                    line, file.resolveSibling(found.group("file")), found.group("ordered") != null));
        } else if (match(ROWS, comment) instanceof Matcher found) {
            String first = Objects.requireNonNullElse(found.group("row"), "");
            table = new ArrayList<>(first.isEmpty() ? List.of() : List.of(first));
            expect(new SqlTest.Rows(line, table, found.group("ordered") != null));
        } else if (match(ERROR, comment) instanceof Matcher found) {
            expect(new SqlTest.Failure(line, found.group("text")));
        } else {
            throw flaw(
                    line,
                    "This comment looks like an expectation, but is none.",
                    "Write 'expect rows:', 'expect rows in order:', 'expect rows from FILE', 'expect no rows' or"
                            + " 'expect error: TEXT'.");
        }
    }

    private static @Nullable Matcher match(Pattern directive, String comment) {
        Matcher matcher = directive.matcher(comment);
        return matcher.matches() ? matcher : null;
    }

    private void expect(Expectation expectation) {
        if (steps.isEmpty() || steps.getLast().expectation() != null) {
            throw flaw(expectation.line(), "An expectation must follow a statement, which can have only one.", null);
        }
        steps.add(new Step(file, steps.removeLast().statement(), expectation));
    }

    private void requireChecked(List<Step> some) {
        for (Step step : some) {
            if (step.expectation() == null
                    && QUERY.matcher(step.statement().text()).lookingAt()) {
                throw flaw(
                        step.statement().line(),
                        "Nothing checks this query's rows.",
                        "Follow it with '-- expect rows:' and a comment for each row, or '-- expect no rows'.");
            }
        }
    }

    private SkepException flaw(int line, String problem, @Nullable String fix) {
        return new SkepException(ErrorCode.SYNTAX, file + ":" + line + ": " + problem, fix);
    }
}
