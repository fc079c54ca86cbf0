package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class TestCommandTest {
    private static final String EXAMPLE = "../examples/testing";

    @TempDir
    Path folder;

    private Run test(String... arguments) {
        return Run.of(
                folder.resolve("kept"),
                Stream.concat(Stream.of("test"), Stream.of(arguments)).toArray(String[]::new));
    }

    @Test
    void theExamplePasses() {
        assertThat(test(EXAMPLE).rows())
                .containsSubsequence(
                        "ok    ",
                        "daily_totals.test.hql: the last version of an order counts\n",
                        "3 passed, 0 failed in ");
        assertThat(test(EXAMPLE, "--only", "AGAIN", "-S").rows()).startsWith("1 passed, 0 failed");
        assertThat(folder.resolve("kept")).isEmptyDirectory();
    }

    @Test
    void theManualShowsTheExampleAsItIs() throws IOException {
        String manual = Files.readString(Path.of("../docs/testing.md"));
        assertThat(manual)
                .contains(Files.readString(Path.of(EXAMPLE, "tests/test-setup.hql")))
                .contains(Files.readString(Path.of(EXAMPLE, "tests/daily_totals.test.hql")));
        String java = Files.readString(Path.of("../skep-junit/src/test/java/dev/skep/junit/DailyTotalsTest.java"));
        assertThat(manual).contains(java.substring(java.indexOf("@WithSkep")).replace("../examples/testing/", ""));
    }

    @Test
    void failuresAreReportedInOrderAndAsXml() throws Exception {
        Files.writeString(folder.resolve("a.test.hql"), """
                -- test: <good> & "quoted"
                SELECT '${who}';
                -- expect rows: ann
                -- test: wrong
                CREATE TABLE t AS SELECT concat('<b>', chr(27)) AS s;
                SELECT * FROM t;
                -- expect rows: plain
                -- test: broken
                DROP DATABASE default;
                """);
        Path xml = folder.resolve("reports/skep.xml");
        Run run = test(folder.toString(), "--junit-xml", xml.toString(), "-d", "who=ann", "-j", "3");

        assertThat(run.status()).isOne();
        assertThat(run.out())
                .containsSubsequence(
                        "ok    ",
                        "FAIL  ",
                        "+ \"<b>\\u001B\"",
                        "Its files are in",
                        "ERROR ",
                        "a.test.hql:9: ",
                        "1 passed, 2 failed");
        try (Stream<Path> kept = Files.walk(folder.resolve("kept"))) {
            assertThat(kept).anyMatch(path -> path.endsWith("user/hive/warehouse/t/000000_0"));
        }
        Document report =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(xml.toFile());
        var path = XPathFactory.newDefaultInstance().newXPath();
        assertThat(path.evaluate("concat(/*/@tests, //testsuite/@failures, //testsuite/@errors)", report))
                .isEqualTo("311");
        assertThat(path.evaluate("//testcase[1]/@name", report)).isEqualTo("<good> & \"quoted\"");
        assertThat(path.evaluate("//testcase[@name='wrong']/failure", report)).contains("- plain");
        assertThat(path.evaluate("//testcase[error]/@line", report)).isEqualTo("8");
    }

    @Test
    void findingNoTestsIsAMistake() {
        assertThat(test(folder.toString()).status()).isEqualTo(2);
        assertThat(test(folder + "/typo").err()).contains("typo does not exist.");
        assertThat(test(EXAMPLE, "--only", "nothing has this").status()).isEqualTo(2);
        assertThat(test("--catalog", "embedded").status()).isEqualTo(2);
        assertThat(test("--help").rows()).startsWith("usage: skep test");
    }
}
