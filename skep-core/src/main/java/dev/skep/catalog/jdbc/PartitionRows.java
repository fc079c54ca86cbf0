package dev.skep.catalog.jdbc;

import dev.skep.catalog.Descriptor;
import dev.skep.catalog.Partition;
import dev.skep.layout.PartitionNames;
import dev.skep.layout.PartitionValues;
import dev.skep.predicate.Range;
import dev.skep.predicate.ValueSet;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One table's partitions, for one use. They share their descriptors, and each column's values are indexed in order.
final class PartitionRows {
    private static final String SELECT = "SELECT p.name, p.location, p.descriptor_id, p.created, p.properties FROM ";
    private static final String BY_KEY = SELECT
            + "partition_keys k CROSS JOIN partitions p ON p.table_id = k.table_id AND p.name = k.name"
            + " WHERE k.table_id = ? AND k.position = ? AND k.sort_key >= ?";

    private final Sql sql;
    private final StoredPaths paths;
    private final long tableId;
    private final List<Column> columns;
    private final Map<Long, Descriptor> descriptors = new HashMap<>();
    private final Map<Descriptor, Long> descriptorIds = new HashMap<>();

    PartitionRows(Sql sql, StoredPaths paths, long tableId, List<Column> columns) {
        this.sql = sql;
        this.paths = paths;
        this.tableId = tableId;
        this.columns = columns;
    }

    int count() {
        return (int) sql.number("SELECT count(*) FROM partitions WHERE table_id = ?", tableId);
    }

    @Nullable
    Partition get(List<String> values) {
        return sql.first(
                SELECT + "partitions p WHERE table_id = ? AND name = ?",
                row -> read(row, values),
                tableId,
                PartitionNames.of(columns, values));
    }

    List<Partition> find(Map<Integer, ValueSet> wanted) {
        Sql.Row<Optional<Partition>> reader = row -> {
            List<String> values = PartitionNames.values(row.getString(1));
            return PartitionValues.match(columns, values, wanted) ? Optional.of(read(row, values)) : Optional.empty();
        };
        Optional<Map.Entry<Integer, ValueSet>> indexed = wanted.entrySet().stream()
                .filter(entry -> isIndexed(entry.getKey()) && !entry.getValue().nullAllowed())
                .min(Comparator.comparing((Map.Entry<Integer, ValueSet> entry) ->
                                entry.getValue().points() == null)
                        .thenComparing(Map.Entry::getKey));
        if (indexed.isEmpty()) {
            return sql.list(SELECT + "partitions p WHERE table_id = ? ORDER BY name", reader, tableId).stream()
                    .flatMap(Optional::stream)
                    .toList();
        }
        int position = indexed.get().getKey();
        var byName = new TreeMap<String, Partition>(Range::compare);
        for (Range range : indexed.get().getValue().ranges()) {
            String low = range.low() == null ? "" : sortKey(range.low());
            var rows = range.high() == null
                    ? sql.list(BY_KEY, reader, tableId, position, low)
                    : sql.list(BY_KEY + " AND k.sort_key <= ?", reader, tableId, position, low, sortKey(range.high()));
            rows.stream()
                    .flatMap(Optional::stream)
                    .forEach(partition -> byName.put(PartitionNames.of(columns, partition.values()), partition));
        }
        return new ArrayList<>(byName.values());
    }

    List<List<String>> under(String folder) {
        return sql
                .list(
                        "SELECT table_id, name FROM partitions WHERE " + StoredPaths.within("location"),
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        paths.bounds(folder))
                .stream()
                .filter(entry -> entry.getKey() == tableId)
                .map(entry -> PartitionNames.values(entry.getValue()))
                .toList();
    }

    private Partition read(ResultSet row, List<String> values) throws SQLException {
        Descriptor shared = descriptors.computeIfAbsent(row.getLong(3), this::loadDescriptor);
        return new Partition(
                values,
                shared.withLocation(paths.load(row.getString(2))),
                Fields.decode(row.getString(5)),
                row.getLong(4));
    }

    private Descriptor loadDescriptor(long id) {
        return Objects.requireNonNull(sql.first(
                "SELECT definition FROM descriptors WHERE table_id = ? AND id = ?",
                row -> Definitions.descriptor(row.getString(1), ""),
                tableId,
                id));
    }

    void put(Partition partition) {
        String name = PartitionNames.of(columns, partition.values());
        sql.defer(
                "REPLACE INTO partitions VALUES (?, ?, ?, ?, ?, ?)",
                tableId,
                name,
                paths.store(partition.location()),
                descriptorIds.computeIfAbsent(partition.storage().withLocation(""), this::storeDescriptor),
                partition.created(),
                Fields.encode(partition.properties()));
        index(name, partition.values());
    }

    private long storeDescriptor(Descriptor descriptor) {
        String definition = Definitions.of(descriptor);
        long id = sql.number("SELECT id FROM descriptors WHERE table_id = ? AND definition = ?", tableId, definition);
        if (id == 0) {
            id = sql.next("id");
            sql.update("INSERT INTO descriptors VALUES (?, ?, ?)", tableId, id, definition);
        }
        return id;
    }

    void drop(List<String> values) {
        String name = PartitionNames.of(columns, values);
        sql.update("DELETE FROM partitions WHERE table_id = ? AND name = ?", tableId, name);
        String statement =
                "DELETE FROM partition_keys WHERE table_id = ? AND position = ? AND sort_key = ? AND name = ?";
        forEachKey(name, values, key -> sql.update(statement, key));
    }

    void dropAll() {
        for (String table : List.of("partitions", "partition_keys", "descriptors")) {
            sql.update("DELETE FROM " + table + " WHERE table_id = ?", tableId);
        }
    }

    /// For when a partition column has changed its type, and so its order.
    void reindex() {
        sql.update("DELETE FROM partition_keys WHERE table_id = ?", tableId);
        for (String name : sql.strings("SELECT name FROM partitions WHERE table_id = ?", tableId)) {
            index(name, PartitionNames.values(name));
        }
    }

    private void index(String name, List<String> values) {
        forEachKey(name, values, key -> sql.defer("REPLACE INTO partition_keys VALUES (?, ?, ?, ?)", key));
    }

    private void forEachKey(String name, List<String> values, Consumer<Object[]> action) {
        for (int i = 0; i < columns.size(); i++) {
            Object value = isIndexed(i) ? PartitionValues.value(columns.get(i).type(), values.get(i)) : null;
            if (value != null) {
                action.accept(new Object[] {tableId, i, sortKey(value), name});
            }
        }
    }

    private boolean isIndexed(int position) {
        Kind kind = columns.get(position).type().kind();
        return kind.isText() || kind.isInteger() || kind == Kind.DATE;
    }

    /// Text whose bytes are in the order of the values.
    private static String sortKey(Object value) {
        if (value instanceof String text) {
            return text;
        }
        long number = value instanceof LocalDate date ? date.toEpochDay() : ((Number) value).longValue();
        return HexFormat.of().toHexDigits(number ^ Long.MIN_VALUE);
    }
}
