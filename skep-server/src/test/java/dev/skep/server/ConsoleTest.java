package dev.skep.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The console's calls. Under hash version 1, an integer's bucket is its remainder.
class ConsoleTest {
    private static final String BUCKETED = " (id INT) PARTITIONED BY (hive INT) CLUSTERED BY (id) INTO 4 BUCKETS"
            + " TBLPROPERTIES ('bucketing_version' = '1');";

    @TempDir
    static Path warehouse;

    static Server server;
    ConsoleClient page;

    @BeforeAll
    static void start() throws Exception {
        server = Servers.start(warehouse);
        // Ten partitions of four files, each of which is one digit and a line end.
        new ConsoleClient(server)
                .run("CREATE TABLE bees" + BUCKETED + "INSERT INTO bees SELECT n % 4, n DIV 4 FROM " + Servers.NUMBERS
                        + " t WHERE n < 40");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void open() throws Exception {
        page = new ConsoleClient(server);
    }

    @Test
    void browsesTheCatalogWithTheSessionsTemporaryTables() throws Exception {
        page.run("CREATE DATABASE garden; USE garden; CREATE TEMPORARY TABLE beds (size DECIMAL(3,1) COMMENT 'm²')");
        assertThat(page.get("session").get("database").asText()).isEqualTo("garden");
        assertThat(page.get("databases").toString()).contains("default", "garden");
        assertThat(page.get("tables?database=garden").at("/0/columns/0").toString())
                .isEqualTo("{\"name\":\"size\",\"type\":\"decimal(3,1)\",\"number\":true,\"comment\":\"m²\"}");
        assertThat(new ConsoleClient(server).get("tables?database=garden")).isEmpty();
        assertThat(page.get("definition?database=default&table=bees").toString())
                .contains("INTO 4 BUCKETS");
        assertThat(page.get("words").toString()).contains("SELECT", "regexp_extract");
    }

    @Test
    void runsTheSelectionOrTheStatementAtTheCursor() throws Exception {
        String text = "SELECT 1; SELECT 2; -- SELECT 3\n\n-- SELECT 3\nSELECT 3";
        assertThat(ran(text, 0, 0)).containsExactly("SELECT 1");
        assertThat(ran(text, 9, 9)).containsExactly("SELECT 1");
        assertThat(ran(text, 12, 12)).containsExactly("SELECT 2");
        assertThat(ran(text, 31, 31)).containsExactly("SELECT 2");
        assertThat(ran(text, 32, 32)).containsExactly("SELECT 3");
        assertThat(ran(text, 10, text.length())).containsExactly("SELECT 2", "SELECT 3");
    }

    private List<String> ran(String text, int from, int to) throws Exception {
        return page.finish(page.post("run", Map.of("text", text, "selection", Map.of("from", from, "to", to))))
                .get("outcomes")
                .findValuesAsText("sql");
    }

    @Test
    void pointsAtErrors() throws Exception {
        assertPlace("SELECT '🐝'; SELECT '🐝', id FROM bees WHERE «)»");
        assertPlace("SELECT 1;\n-- SELECT id\nSELECT id\nFROM bees\nGROUP «id»");
        assertPlace("SELECT 1; SELECT 'wasps' FROM «wasps»");
        assertPlace("SELECT id, b.«wings» FROM bees b");
        assertPlace("SELECT «wings» FROM bees");
        assertPlace("SELECT «buzz»(id) FROM bees");
        assertPlace("SELECT 1; «SELECT 2147483647 + id FROM bees»; SELECT 2");
    }

    private void assertPlace(String marked) throws Exception {
        String text = marked.replaceAll("[«»]", "");
        for (boolean explain : marked.contains("«SELECT") ? List.of(false) : List.of(false, true)) {
            JsonNode place = page.finish(page.post("run", Map.of("text", text, "explain", explain)))
                    .get("place");
            assertThat(new StringBuilder(text)
                            .insert(place.get("to").asInt(), '»')
                            .insert(place.get("from").asInt(), '«'))
                    .hasToString(marked);
        }
    }

    @Test
    void stopsAScriptAtItsFirstFailure() throws Exception {
        JsonNode status = page.attempt("SELECT 1; SELECT * FROM wasps; CREATE TABLE never (n INT)");
        assertThat(status.at("/failure/code").asText()).isEqualTo("TABLE_NOT_FOUND");
        assertThat(status.get("outcomes")).hasSize(1);
        assertThat(warehouse.resolve("never")).doesNotExist();
    }

    @Test
    void cancelsAScriptAndBrowsesWhileItRuns() throws Exception {
        JsonNode started = page.post("run", Map.of("text", Servers.ENDLESS + "; CREATE TABLE late (n INT)"));
        assertThat(page.get("tables?database=default").findValuesAsText("name")).contains("bees");
        assertThat(page.tryPost("run", Map.of("text", "SELECT 1")).statusCode()).isEqualTo(409);
        page.post("cancel", Map.of());
        assertThat(page.finish(started).get("state").asText()).isEqualTo("CANCELLED");
        assertThat(warehouse.resolve("late")).doesNotExist();
        assertThat(page.get("rows?from=0&count=9&" + page.run("SELECT 7"))).hasToString("[[\"7\"]]");
    }

    @Test
    void givesAnyPageOfALongResult() throws Exception {
        String result = page.run(
                "SELECT n, if(n % 2 = 0, NULL, repeat('é', n % 300)) FROM " + Servers.NUMBERS + " t ORDER BY n");
        for (int from : new int[] {0, 1, 4_097, 65_535, 99_500}) {
            JsonNode rows = page.get("rows?" + result + "&count=500&from=" + from);
            assertThat(rows).hasSize(500);
            for (int i = 0; i < rows.size(); i++) {
                assertThat(rows.get(i).get(0).asInt()).isEqualTo(from + i);
                assertThat(rows.get(i).get(1).isNull()).isEqualTo((from + i) % 2 == 0);
            }
        }
        assertThat(page.get("rows?" + result + "&count=5&from=100000")).isEmpty();
        assertThat(page.get("rows?" + result + "&count=1&from=299").at("/0/1").asText())
                .isEqualTo("é".repeat(200) + "…");
        assertThat(page.get("row?" + result + "&row=299").get(1).asText()).isEqualTo("é".repeat(299));
        assertThat(page.tryGet("download?format=tsv&" + result).body().lines()).hasSize(100_001);
    }

    @Test
    void downloadsTheRowsThatWereShown() throws Exception {
        String result =
                page.run("CREATE TABLE notes AS SELECT -1 AS n, '=1+1' AS s, 'a,\"b\"' AS q, CAST(NULL AS INT) z;"
                        + "SELECT n, s, q, z FROM notes");
        new ConsoleClient(server).run("DROP TABLE notes");
        HttpResponse<String> csv = page.tryGet("download?format=csv&" + result);
        assertThat(csv.body().lines()).containsExactly("n,s,q,z", "-1,'=1+1,\"a,\"\"b\"\"\",");
        assertThat(csv.headers().firstValue("Content-Disposition")).hasValue("attachment; filename=\"result.csv\"");
        assertThat(page.get("download?format=json&" + result))
                .hasToString("[{\"n\":-1,\"s\":\"=1+1\",\"q\":\"a,\\\"b\\\"\",\"z\":null}]");
    }

    @Test
    void lightsTheFilesThatAQueryRead() throws Exception {
        String result = page.run("SELECT sum(id) FROM bees WHERE hive IN (2, 7) AND id = 3");
        assertThat(page.get("plans?" + result).findValues("scan").toString())
                .contains("{\"number\":0,\"table\":\"default.bees\",\"files\":2,\"bytes\":4}");
        JsonNode grid = page.get("picture?database=default&table=bees&bands=100&" + result);
        assertThat(grid.get("read")).hasToString("{\"partitions\":2,\"buckets\":1,\"files\":2,\"bytes\":4,\"gone\":0}");
        assertThat(grid.at("/bands/7/cells").findValuesAsText("read")).containsExactly("0", "0", "0", "1");
        assertThat(grid.at("/bands/6/cells").findValuesAsText("read")).containsOnly("0");
    }

    @Test
    void lightsFilesThatAreNewerThanItsListing() throws Exception {
        page.run("CREATE TABLE queens AS SELECT 1 AS n");
        String picture = "picture?database=default&table=queens&bands=1";
        page.get(picture);
        new ConsoleClient(server).run("INSERT OVERWRITE TABLE queens VALUES (22)");
        String result = page.run("SELECT n FROM queens");
        assertThat(page.get(picture + "&" + result).at("/read/bytes").asInt()).isEqualTo(3);
        new ConsoleClient(server).run("INSERT OVERWRITE TABLE queens VALUES (333)");
        assertThat(page.get(picture + "&fresh=true&" + result).at("/read/gone").asInt())
                .isEqualTo(1);
    }

    @Test
    void sumsPartitionsToFitThePage() throws Exception {
        String picture = "picture?database=default&table=bees&";
        JsonNode bands = page.get(picture + "bands=3").get("bands");
        assertThat(bands.findValuesAsText("first")).containsExactly("hive=0", "hive=4", "hive=8");
        assertThat(bands.at("/0/cells").findValuesAsText("bytes")).containsExactly("8", "8", "8", "8");
        assertThat(bands.findValuesAsText("rows")).containsExactly("16", "16", "8");
        assertThat(page.get(picture + "bands=9&from=8&to=99").findValuesAsText("first"))
                .containsExactly("hive=8", "hive=9");
        assertThat(page.get(picture + "bands=9&filter=E%3D3").findValuesAsText("first"))
                .containsExactly("hive=3");
        assertThat(page.get(picture + "bands=9&filter=none").get("bands")).isEmpty();
    }

    @Test
    void marksFindingsUntilTheTableIsChanged() throws Exception {
        page.run("CREATE TABLE drones" + BUCKETED + "INSERT INTO drones VALUES (1, 1), (2, 2)");
        Files.writeString(warehouse.resolve("drones/hive=2/extra"), "6\n");
        String table = "database=default&table=drones";
        page.finish(page.post("check?" + table, Map.of()));
        JsonNode grid = page.get("picture?bands=9&" + table);
        assertThat(grid.at("/findings/first").findValuesAsText("kind")).containsExactly("stray_file");
        assertThat(grid.get("bands").findValuesAsText("findings")).containsExactly("0", "1");
        assertThat(grid.at("/bands/1/cells").findValuesAsText("faulty")).containsExactly("0", "0", "0", "0", "1");
        assertThat(page.get("files?partition=hive%3D2&" + table).findValuesAsText("faulty"))
                .containsExactly("false", "true");
        page.run(grid.at("/findings/first/0/fix").asText());
        grid = page.get("picture?bands=9&" + table);
        assertThat(grid.get("findings").isNull()).isTrue();
        assertThat(grid.get("strays").asBoolean()).isFalse();
    }

    @Test
    void namesWhatIsWrongWithACall() throws Exception {
        String result = page.run("SELECT 1");
        for (String call : List.of(
                "rows?run=1", "rows?from=-1&count=1&" + result, "download?format=xls&" + result, "tables?database")) {
            assertThat(page.tryGet(call).statusCode()).as(call).isEqualTo(400);
        }
        for (String call : List.of(
                "status?run=9", "row?row=1&" + result, "picture?database=default&table=wasps&bands=1", "run", "x/y")) {
            assertThat(page.tryGet(call).statusCode()).as(call).isEqualTo(404);
        }
        for (Object body : List.of(
                "text",
                Map.of(),
                Map.of("text", " -- "),
                Map.of("text", "", "selection", Map.of("from", 0, "to", 1)))) {
            assertThat(page.tryPost("run", body).statusCode())
                    .as(body.toString())
                    .isEqualTo(400);
        }
        JsonNode check = page.finish(page.post("check?database=default&table=bees%60%3BDROP+TABLE+%60bees", Map.of()));
        assertThat(check.get("state").asText()).isEqualTo("FAILED");
        assertThat(warehouse.resolve("bees")).exists();
    }
}
