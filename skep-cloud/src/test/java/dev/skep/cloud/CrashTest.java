package dev.skep.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.Session;
import dev.skep.TableInfo;
import dev.skep.Warehouse;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.Copier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// Fails each change that a statement makes to a remote storage, in turn. The next open must find the tables and the
/// files exactly as they were before the statement, or exactly as they are after it.
class CrashTest {
    private static final String SET_UP = """
            CREATE TABLE t (id INT) PARTITIONED BY (p INT);
            INSERT INTO t VALUES (1, 1), (2, 2);
            """;
    private static final List<String> ON_SERVERS = List.of(
            "INSERT INTO t VALUES (7, 1), (8, 3)",
            "INSERT OVERWRITE TABLE t SELECT id + 10, p FROM t",
            "LOAD DATA INPATH '${home}/rows.txt' OVERWRITE INTO TABLE t PARTITION (p = 1)",
            "ALTER TABLE t RENAME TO u",
            "DROP TABLE t");
    private static final List<String> IN_MEMORY_TOO = List.of(
            "CREATE TABLE u AS SELECT * FROM t",
            "FROM t INSERT OVERWRITE TABLE t SELECT -id, p INSERT OVERWRITE DIRECTORY '${home}/out' SELECT id",
            "UPDATE t SET id = id + 10 WHERE id > 1",
            "EXPORT TABLE t TO '${home}/export'",
            "TRUNCATE TABLE t",
            "ALTER TABLE t PARTITION (p = 1) RENAME TO PARTITION (p = 5)",
            "ALTER TABLE t DROP PARTITION (p >= 0)");

    @TempDir
    Path catalogs;

    private Site site;
    private String home;
    private int homes;

    static Stream<Arguments> cases() {
        return Site.available()
                .flatMap(kind -> Stream.concat(
                                ON_SERVERS.stream(), kind == Site.Kind.MEMORY ? IN_MEMORY_TOO.stream() : Stream.empty())
                        .map(statement -> Arguments.of(kind, statement)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aStatementHappensWhollyOrNotAtAll(Site.Kind kind, String statement) {
        try (var opened = new Site(kind).withoutRetries()) {
            site = opened;
            prepare();
            List<String> before = state();
            assertThat(run(statement, Integer.MAX_VALUE, false)).isTrue();
            List<String> after = state();
            assertThat(after).isNotEqualTo(before);

            // A crash at each step and, where steps cost nothing, also an error that passes.
            for (boolean lasting : kind == Site.Kind.MEMORY ? List.of(true, false) : List.of(true)) {
                List<String> found = after;
                boolean failed = true;
                for (int step = 0; failed; step++) {
                    if (!found.equals(before)) {
                        prepare();
                    }
                    boolean acknowledged = run(statement, step, lasting);
                    failed = site.faults.heal();
                    found = state();
                    assertThat(found).as("step %d", step).isIn(acknowledged ? List.of(after) : List.of(before, after));
                    assertThat(site.memory.pendingUploads()).isZero();
                }
            }
        }
    }

    private Warehouse open() {
        return site.open(home + "/warehouse", catalogs.resolve("catalog" + homes));
    }

    private void prepare() {
        home = site.newFolder();
        homes++;
        Copier.writeText(site.storage(), home + "/rows.txt", "41\n42\n");
        try (var warehouse = open()) {
            warehouse.session().run(SET_UP);
        }
    }

    private boolean run(String statement, int changes, boolean lasting) {
        try (var warehouse = open()) {
            Session session = warehouse.session();
            session.define("home", home);
            session.run("USE default");
            site.faults.failAfter(changes, lasting);
            session.run(statement);
            return true;
        } catch (SkepException e) {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.IO);
            return false;
        }
    }

    private List<String> state() {
        var state = new ArrayList<String>();
        try (var warehouse = open()) {
            Session session = warehouse.session();
            for (TableInfo table : session.tables("default")) {
                state.add(table.name() + Site.rows(session, "SELECT * FROM " + table.name() + " ORDER BY id"));
            }
        }
        // A crash may leave the hidden, empty file with which a folder's permissions were tried.
        site.files(home).stream().filter(file -> !file.endsWith(".skep-probe")).forEach(state::add);
        return state;
    }
}
