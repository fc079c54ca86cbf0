package dev.skep.server.console;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.TableInfo;
import dev.skep.syntax.Lexeme;
import dev.skep.type.Column;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// The catalog and the language, as the page lists them.
final class Browse {
    record Field(
            String name,
            String type,
            boolean number,
            @Nullable String comment) {
        static List<Field> of(List<Column> columns) {
            return columns.stream()
                    .map(column -> new Field(
                            column.name(),
                            column.type().toString(),
                            column.type().kind().isNumber(),
                            column.comment()))
                    .toList();
        }
    }

    record Table(
            String database,
            String name,
            boolean view,
            @Nullable String comment,
            List<Field> columns,
            List<Field> partitionColumns) {}

    record Words(List<String> keywords, List<String> functions) {}

    record Definition(String statement) {}

    private Browse() {}

    static List<Table> tables(Session session, String database) {
        return session.tables(database).stream().map(Browse::table).toList();
    }

    private static Table table(TableInfo table) {
        return new Table(
                table.database(),
                table.name(),
                table.view(),
                table.comment(),
                Field.of(table.columns()),
                Field.of(table.partitionColumns()));
    }

    static Definition definition(Session session, TableId table) {
        var lines = new StringJoiner("\n");
        try (Result result = session.execute("SHOW CREATE TABLE " + table.quoted())) {
            while (result.next()) {
                lines.add(result.text(0));
            }
        }
        return new Definition(lines.toString());
    }

    static Words words(Session session) {
        return new Words(Lexeme.keywords(), session.functions());
    }
}
