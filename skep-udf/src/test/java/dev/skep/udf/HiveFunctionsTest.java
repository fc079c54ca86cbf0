package dev.skep.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.Warehouse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Builds a jar of functions as a Hive user would, against Hive alone, and runs them.
class HiveFunctionsTest {
    @TempDir
    static Path build;

    @TempDir
    Path folder;

    private static Path jar;
    private Warehouse warehouse;
    private Session session;

    @BeforeAll
    static void buildJar() throws IOException {
        String hive = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(".*(hive-exec|hadoop-client|commons-math3|-over-slf4j)[^/]*"))
                .collect(Collectors.joining(File.pathSeparator));
        System.setProperty(HiveClassLoader.CLASS_PATH_PROPERTY, hive);
        Path source = build.resolve("Apiary.java");
        try (var text = HiveFunctionsTest.class.getResourceAsStream("Apiary.java.txt")) {
            Files.copy(text, source);
        }
        jar = build.resolve("apiary.jar");
        String classes = build.resolve("classes").toString();
        tool("javac", "-nowarn", "-proc:none", "-cp", hive, "-d", classes, source.toString());
        tool("jar", "cf", jar.toString(), "-C", classes, ".");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.out, arguments))
                .isZero();
    }

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(folder);
        session = warehouse.session();
        session.run("ADD JAR " + jar + "; CREATE TABLE hives (yard STRING, kilos INT);"
                + "INSERT INTO hives VALUES ('north', 3), ('north', 5), ('south', 7), (NULL, NULL)");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void choosesAmongEvaluateMethodsAndConvertsArguments() {
        define("twice", "Twice");
        assertThat(rows("SELECT twice(yard), twice(kilos) FROM hives WHERE kilos = 7 OR kilos IS NULL"))
                .containsExactlyInAnyOrder("southsouth|14", "null|null");
        assertThat(rows("DESCRIBE FUNCTION twice")).containsExactly("twice(x) - Doubles x.");
        assertThatThrownBy(() -> rows("SELECT twice(array(1))")).hasMessageContaining("refuses its arguments");
    }

    @Test
    void everyTypeComesBackAsItWent() {
        define("same", "Same");
        for (String value : List.of(
                "true",
                "1Y",
                "2S",
                "3",
                "4L",
                "CAST(1.5 AS FLOAT)",
                "2.5D",
                "12.30BD",
                "'é'",
                "CAST('a' AS CHAR(3))",
                "CAST('b' AS VARCHAR(3))",
                "CAST('c' AS BINARY)",
                "DATE '1500-02-03'",
                "TIMESTAMP '1969-12-31 23:59:59.123456789'",
                "INTERVAL '1-2' YEAR TO MONTH",
                "INTERVAL '-1 02:03:04.5' DAY TO SECOND",
                "CAST('2020-01-01 00:00:00' AS TIMESTAMP WITH LOCAL TIME ZONE)",
                "named_struct('a', array(1, NULL), 'b', map('k', 1.5))",
                "create_union(1, 1, 'x')",
                "NULL")) {
            assertThat(rows("SELECT same(" + value + ")")).as(value).isEqualTo(rows("SELECT " + value));
        }
    }

    @Test
    void aFunctionSeesTheSessionsSettings() {
        define("setting", "Setting");
        session.run("SET apiary.keeper=Ada");
        assertThat(rows("SELECT setting('apiary.keeper')")).containsExactly("Ada");
    }

    @Test
    void aggregatesMergeAcrossFilesAndRunAsWindows() {
        define("product", "Product");
        session.run("INSERT INTO hives VALUES ('north', 2)");
        assertThat(rows("SELECT yard, product(kilos) FROM hives GROUP BY yard"))
                .containsExactlyInAnyOrder("north|30", "south|7", "null|1");
        assertThat(rows("SELECT product(kilos) OVER (ORDER BY kilos) FROM hives WHERE yard = 'north'"))
                .containsExactlyInAnyOrder("2", "6", "30");
        session.run("CREATE TEMPORARY FUNCTION mean AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage'");
        assertThat(rows("SELECT mean(kilos) FROM hives")).containsExactly("4.25");
        assertThat(rows("SELECT mean(kilos) FROM hives WHERE kilos > 99")).containsExactly("null");
    }

    @Test
    void aTableFunctionForwardsRowsAsItGoesAndWhenItCloses() {
        define("count_to", "CountTo");
        assertThat(rows("SELECT count_to(3)")).containsExactly("1", "2", "3", "-1");
    }

    @Test
    void aFailureNamesTheFunctionAndItsCause() {
        define("twice", "Twice");
        assertThatThrownBy(() -> rows("SELECT twice(-kilos) FROM hives"))
                .hasMessageContainingAll("twice", "Apiary$Twice", "no negative harvests");
        assertThatThrownBy(() -> define("lost", "Lost")).hasMessageContainingAll("not found", "apiary.jar");
        assertThatThrownBy(() -> session.run("CREATE TEMPORARY FUNCTION f AS 'java.lang.String'"))
                .hasMessageContaining("does not implement");
    }

    @Test
    void aLastingFunctionBringsItsJarToLaterSessions() {
        session.run("CREATE FUNCTION twice AS 'Apiary$Twice' USING JAR '" + jar + "'; CREATE DATABASE other");
        session = warehouse.session();
        session.run("USE other");
        assertThat(rows("SELECT default.twice(2)")).containsExactly("4");
        session.run("DROP FUNCTION default.twice");
        assertThatThrownBy(() -> rows("SELECT default.twice(2)")).hasMessageContaining("Invalid function");
    }

    @Test
    void closeIsCalledBeforeAWriteCommits() {
        define("flushing", "Flushing");
        assertThat(rows("SELECT flushing(yard) FROM hives WHERE kilos = 3")).containsExactly("north");
        assertThatThrownBy(() -> session.run("INSERT INTO hives SELECT flushing(yard), kilos FROM hives"))
                .hasMessageContaining("cannot flush");
        assertThatThrownBy(() -> rows("SELECT flushing(yard) FROM hives")).hasMessageContaining("cannot flush");
        assertThat(rows("SELECT count(*) FROM hives")).containsExactly("4");
    }

    @Test
    void reflectSeesAddedJars() {
        assertThat(rows("SELECT reflect('Apiary', 'greet', yard), java_method('java.lang.Math', 'abs', -kilos)"
                        + " FROM hives WHERE kilos = 7"))
                .containsExactly("hello south|7");
        session.run("DELETE JAR");
        assertThatThrownBy(() -> rows("SELECT reflect('Apiary', 'greet', 'x')"))
                .hasMessageContaining("no class Apiary");
    }

    private void define(String name, String className) {
        session.run("CREATE TEMPORARY FUNCTION " + name + " AS 'Apiary$" + className + "'");
    }

    private List<String> rows(String sql) {
        var rows = new ArrayList<String>();
        try (Result result = session.execute(sql)) {
            while (result.next()) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(result::text)
                        .collect(Collectors.joining("|")));
            }
        }
        return rows;
    }
}
