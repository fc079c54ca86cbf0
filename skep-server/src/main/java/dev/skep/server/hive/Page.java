package dev.skep.server.hive;

import dev.skep.RowSource;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TBinaryColumn;
import org.apache.hive.service.rpc.thrift.TBoolColumn;
import org.apache.hive.service.rpc.thrift.TByteColumn;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TDoubleColumn;
import org.apache.hive.service.rpc.thrift.TI16Column;
import org.apache.hive.service.rpc.thrift.TI32Column;
import org.apache.hive.service.rpc.thrift.TI64Column;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TStringColumn;
import org.jspecify.annotations.Nullable;

/// The rows of one fetch, column by column. What is not a number, a boolean or bytes travels as Hive's text for it.
final class Page {
    /// A page ends here however many rows were asked for, so that a result never piles up.
    private static final int MAX_BYTES = 4 << 20;

    private static final int BYTES_PER_VALUE = 8;

    /// @param blank what stands in the place of a NULL
    private record Builder<T>(
            Function<RowSource, @Nullable T> reader,
            T blank,
            BiFunction<List<T>, ByteBuffer, TColumn> finisher,
            List<T> values,
            BitSet nulls) {
        Builder(Function<RowSource, @Nullable T> reader, T blank, BiFunction<List<T>, ByteBuffer, TColumn> finisher) {
            this(reader, blank, finisher, new ArrayList<>(), new BitSet());
        }

        /// Answers about how many bytes it added.
        int add(RowSource rows) {
            T value = reader.apply(rows);
            if (value == null) {
                nulls.set(values.size());
            }
            values.add(value == null ? blank : value);
            return BYTES_PER_VALUE
                    + (value instanceof String text
                            ? text.length()
                            : value instanceof ByteBuffer bytes ? bytes.remaining() : 0);
        }

        TColumn finish() {
            return finisher.apply(values, ByteBuffer.wrap(nulls.toByteArray()));
        }
    }

    private final long maxRows;
    private final List<Builder<?>> builders = new ArrayList<>();
    private int size;
    private long bytes;

    Page(List<Column> columns, long maxRows) {
        this.maxRows = maxRows;
        for (int i = 0; i < columns.size(); i++) {
            builders.add(builder(columns.get(i).type().kind(), i));
        }
    }

    private static Builder<?> builder(Kind kind, int i) {
        return switch (kind) {
            case BOOLEAN ->
                new Builder<>(row -> (Boolean) row.get(i), false, (v, n) -> TColumn.boolVal(new TBoolColumn(v, n)));
            case TINYINT ->
                new Builder<>(row -> (Byte) row.get(i), (byte) 0, (v, n) -> TColumn.byteVal(new TByteColumn(v, n)));
            case SMALLINT ->
                new Builder<>(row -> (Short) row.get(i), (short) 0, (v, n) -> TColumn.i16Val(new TI16Column(v, n)));
            case INT -> new Builder<>(row -> (Integer) row.get(i), 0, (v, n) -> TColumn.i32Val(new TI32Column(v, n)));
            case BIGINT -> new Builder<>(row -> (Long) row.get(i), 0L, (v, n) -> TColumn.i64Val(new TI64Column(v, n)));
            case FLOAT, DOUBLE ->
                new Builder<>(row -> widen(row.get(i)), 0.0, (v, n) -> TColumn.doubleVal(new TDoubleColumn(v, n)));
            case BINARY ->
                new Builder<>(
                        row -> row.get(i) instanceof byte[] value ? ByteBuffer.wrap(value) : null,
                        ByteBuffer.allocate(0),
                        (v, n) -> TColumn.binaryVal(new TBinaryColumn(v, n)));
            default -> new Builder<>(row -> row.text(i), "", (v, n) -> TColumn.stringVal(new TStringColumn(v, n)));
        };
    }

    /// A FLOAT keeps its digits rather than its bits, as in Hive, so that 0.1 arrives as 0.1.
    private static @Nullable Double widen(@Nullable Object value) {
        return value instanceof Float narrow ? Double.valueOf(narrow.toString()) : (Double) value;
    }

    /// Adds the row that `rows` are on, and answers whether there is room for another.
    boolean add(RowSource rows) {
        for (Builder<?> builder : builders) {
            bytes += builder.add(rows);
        }
        return ++size < maxRows && bytes < MAX_BYTES;
    }

    /// @param offset how many rows came before it
    TRowSet finish(long offset) {
        var set = new TRowSet(offset, List.of());
        set.setColumns(builders.stream().map(Builder::finish).toList());
        return set;
    }
}
