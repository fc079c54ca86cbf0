package dev.skep.cli.shell;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.TableInfo;
import dev.skep.error.SkepException;
import dev.skep.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// What there is to complete. Tables are read when Tab first needs them, and again after each statement.
final class Names {
    private final Session session;
    private final Map<String, List<TableInfo>> tables = new HashMap<>();

    Names(Session session) {
        this.session = session;
    }

    void forget() {
        tables.clear();
    }

    String currentDatabase() {
        return session.currentDatabase();
    }

    List<String> databases() {
        return orNone(session::databases);
    }

    List<TableInfo> tables(String database) {
        return tables.computeIfAbsent(database, _ -> orNone(() -> session.tables(database)));
    }

    static List<Column> columns(TableInfo table) {
        return Stream.concat(table.columns().stream(), table.partitionColumns().stream())
                .toList();
    }

    List<String> functions() {
        return orNone(session::functions);
    }

    /// Those of Skep's, and any other that has been set.
    List<String> settings() {
        return orNone(() -> {
            var keys = new ArrayList<String>();
            try (Result lines = session.execute("SET -v")) {
                while (lines.next()) {
                    keys.add(String.valueOf(lines.text(0)).split("=", 2)[0]);
                }
            }
            return keys;
        });
    }

    /// A catalog that is out of reach will say so when a statement runs, and not in the middle of one being typed.
    private static <T> List<T> orNone(Supplier<List<T>> names) {
        try {
            return names.get();
        } catch (SkepException _) {
            return List.of();
        }
    }
}
