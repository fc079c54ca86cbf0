package dev.skep.plan;

import dev.skep.format.FileSplit;
import dev.skep.format.FormatSpec;
import dev.skep.format.RowReader;
import dev.skep.format.Subfields;
import dev.skep.predicate.ValueSet;
import dev.skep.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads a table's files.
///
/// @param columns what the filters and the outputs refer to
/// @param filters all must be true; they run in this order, each before later ones' columns are decoded
/// @param outputs positions in `columns`
/// @param wanted by position in `columns`: what the filters imply, for skipping by statistics
/// @param slices the units of parallel work, each some splits that one thread reads in order
/// @param rowsPerSplit for TABLESAMPLE (n ROWS): how many of each split's rows to read, before any filter
/// @param summary the table's name and what pruning left of it, for EXPLAIN
/// @param order over the outputs: how every file is known to be sorted, if a slice's files are to be merged in that
/// order
public record Scan(
        List<Source> columns,
        List<Expr> filters,
        List<Integer> outputs,
        Map<Integer, ValueSet> wanted,
        List<RuntimeFilter> runtimeFilters,
        List<List<Split>> slices,
        long rowsPerSplit,
        String summary,
        List<SortKey> order)
        implements Node {
    public Scan(
            List<Source> columns,
            List<Expr> filters,
            List<Integer> outputs,
            Map<Integer, ValueSet> wanted,
            List<RuntimeFilter> runtimeFilters,
            List<List<Split>> slices,
            long rowsPerSplit,
            String summary) {
        this(columns, filters, outputs, wanted, runtimeFilters, slices, rowsPerSplit, summary, List.of());
    }

    /// For a task that is sent its own splits apart.
    public Scan withoutSlices() {
        return new Scan(columns, filters, outputs, wanted, runtimeFilters, List.of(), rowsPerSplit, summary, order);
    }

    @Override
    public List<Type> types() {
        return outputs.stream().map(column -> columns.get(column).type()).toList();
    }

    @Override
    public List<Node> inputs() {
        return List.of();
    }

    public sealed interface Source extends Serializable {
        Type type();

        /// A column in the files. It is NULL where a split's spec has no such position, and cast where that has
        /// another type.
        ///
        /// @param subfields the struct fields that are used; others may come back NULL
        record Stored(int position, Type type, Subfields subfields) implements Source {
            public Stored(int position, Type type) {
                this(position, type, Subfields.ALL);
            }
        }

        record PartitionKey(int position, Type type) implements Source {}

        /// INPUT__FILE__NAME.
        record FileName() implements Source {
            @Override
            public Type type() {
                return Type.Simple.STRING;
            }
        }

        /// ROW__ID.
        record RowId() implements Source {
            @Override
            public Type type() {
                return RowReader.ROW_ID_TYPE;
            }
        }

        /// BLOCK__OFFSET__INSIDE__FILE.
        record FileOffset() implements Source {
            @Override
            public Type type() {
                return Type.Simple.BIGINT;
            }
        }
    }

    /// @param spec one object for all splits that are read alike, which then share a reader
    /// @param partitionValues Java values
    public record Split(FileSplit range, FormatSpec spec, List<@Nullable Object> partitionValues)
            implements Serializable {}

    /// The run-time-filter edge: rows whose `column` equals no value of an earlier stage's `stageColumn`, of the
    /// same type, will find no match in a join, and may be dropped.
    public record RuntimeFilter(int column, int stage, int stageColumn) implements Serializable {}
}
