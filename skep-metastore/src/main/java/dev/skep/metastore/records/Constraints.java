package dev.skep.metastore.records;

import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.TableConstraint;
import dev.skep.catalog.TableConstraint.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.SQLUniqueConstraint;
import org.jspecify.annotations.Nullable;

/// Constraints, between the catalog's records and the metastore's, which has one for each column of each.
public final class Constraints {
    /// One of the metastore's records, of any kind.
    private record Part(
            Kind kind,
            @Nullable String name,
            int position,
            @Nullable String column,
            @Nullable String expression,
            @Nullable SQLForeignKey reference,
            boolean enabled,
            boolean validated,
            boolean relied) {}

    private Constraints() {}

    public static SQLAllTableConstraints toThrift(QualifiedName table, List<TableConstraint> constraints) {
        var all = new SQLAllTableConstraints();
        all.setPrimaryKeys(new ArrayList<>());
        all.setForeignKeys(new ArrayList<>());
        all.setUniqueConstraints(new ArrayList<>());
        all.setNotNullConstraints(new ArrayList<>());
        all.setDefaultConstraints(new ArrayList<>());
        all.setCheckConstraints(new ArrayList<>());

        for (TableConstraint constraint : constraints) {
            for (int i = 0; i < Math.max(1, constraint.columns().size()); i++) {
                add(all, table, constraint, i);
            }
        }
        return all;
    }

    private static void add(SQLAllTableConstraints all, QualifiedName table, TableConstraint of, int index) {
        String catalog = ToThrift.CATALOG;
        String database = table.database();
        String name = table.table();
        String column = of.columns().isEmpty() ? null : of.columns().get(index);
        boolean on = of.enabled();
        boolean valid = of.validated();
        boolean relied = of.relied();
        switch (of.kind()) {
            case PRIMARY_KEY ->
                all.addToPrimaryKeys(
                        new SQLPrimaryKey(database, name, column, index + 1, of.name(), on, valid, relied));
            case FOREIGN_KEY -> {
                QualifiedName parent = of.parent() == null ? table : of.parent();
                all.addToForeignKeys(new SQLForeignKey(
                        parent.database(),
                        parent.table(),
                        of.parentColumns().get(index),
                        database,
                        name,
                        column,
                        index + 1,
                        0,
                        0,
                        of.name(),
                        null,
                        on,
                        valid,
                        relied));
            }
            case UNIQUE ->
                all.addToUniqueConstraints(new SQLUniqueConstraint(
                        catalog, database, name, column, index + 1, of.name(), on, valid, relied));
            case NOT_NULL ->
                all.addToNotNullConstraints(
                        new SQLNotNullConstraint(catalog, database, name, column, of.name(), on, valid, relied));
            case DEFAULT ->
                all.addToDefaultConstraints(new SQLDefaultConstraint(
                        catalog, database, name, column, of.expression(), of.name(), on, valid, relied));
            case CHECK ->
                all.addToCheckConstraints(new SQLCheckConstraint(
                        catalog, database, name, column, of.expression(), of.name(), on, valid, relied));
        }
    }

    /// In order of name. Those that have none get one that starts with `prefix`.
    public static List<TableConstraint> fromThrift(SQLAllTableConstraints all, String prefix) {
        var byName = new TreeMap<String, List<Part>>();
        int unnamed = 0;
        for (Part part : parts(all)) {
            unnamed += part.name() == null && part.position() <= 1 ? 1 : 0;
            byName.computeIfAbsent(part.name() == null ? prefix + unnamed : part.name(), _ -> new ArrayList<>())
                    .add(part);
        }
        return byName.entrySet().stream()
                .map(entry -> joined(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static TableConstraint joined(String name, List<Part> parts) {
        parts.sort(Comparator.comparingInt(Part::position));
        Part first = parts.getFirst();
        return new TableConstraint(
                name,
                first.kind(),
                parts.stream().flatMap(part -> Stream.ofNullable(part.column())).toList(),
                first.expression(),
                first.reference() instanceof SQLForeignKey key
                        ? new QualifiedName(key.getPktable_db(), key.getPktable_name())
                        : null,
                parts.stream()
                        .flatMap(part -> Stream.ofNullable(part.reference()))
                        .map(SQLForeignKey::getPkcolumn_name)
                        .toList(),
                first.enabled(),
                first.validated(),
                first.relied());
    }

    private static List<Part> parts(SQLAllTableConstraints all) {
        return Stream.of(
                        parts(
                                all.getPrimaryKeys(),
                                it -> new Part(
                                        Kind.PRIMARY_KEY,
                                        it.getPk_name(),
                                        it.getKey_seq(),
                                        it.getColumn_name(),
                                        null,
                                        null,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())),
                        parts(
                                all.getForeignKeys(),
                                it -> new Part(
                                        Kind.FOREIGN_KEY,
                                        it.getFk_name(),
                                        it.getKey_seq(),
                                        it.getFkcolumn_name(),
                                        null,
                                        it,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())),
                        parts(
                                all.getUniqueConstraints(),
                                it -> new Part(
                                        Kind.UNIQUE,
                                        it.getUk_name(),
                                        it.getKey_seq(),
                                        it.getColumn_name(),
                                        null,
                                        null,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())),
                        parts(
                                all.getNotNullConstraints(),
                                it -> new Part(
                                        Kind.NOT_NULL,
                                        it.getNn_name(),
                                        1,
                                        it.getColumn_name(),
                                        null,
                                        null,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())),
                        parts(
                                all.getDefaultConstraints(),
                                it -> new Part(
                                        Kind.DEFAULT,
                                        it.getDc_name(),
                                        1,
                                        it.getColumn_name(),
                                        it.getDefault_value(),
                                        null,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())),
                        parts(
                                all.getCheckConstraints(),
                                it -> new Part(
                                        Kind.CHECK,
                                        it.getDc_name(),
                                        1,
                                        it.getColumn_name(),
                                        it.getCheck_expression(),
                                        null,
                                        it.isEnable_cstr(),
                                        it.isValidate_cstr(),
                                        it.isRely_cstr())))
                .flatMap(Function.identity())
                .toList();
    }

    private static <T> Stream<Part> parts(@Nullable List<T> records, Function<T, Part> part) {
        return FromThrift.list(records).stream().map(part);
    }
}
