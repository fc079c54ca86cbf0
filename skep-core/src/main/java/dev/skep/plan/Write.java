package dev.skep.plan;

import dev.skep.format.FormatSpec;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.util.List;

/// Writes files under `stagingFolder`, and gives a manifest row for each: see [#MANIFEST].
///
/// The input is the spec's columns, then `partitionColumns`, then, if `bucketed`, the bucket as an INT. Rows of one
/// file must come together, and a new file starts whenever the partition or the bucket changes.
///
/// @param partitionColumns only those whose values come from the rows
public record Write(Node input, FormatSpec spec, List<Column> partitionColumns, boolean bucketed, String stagingFolder)
        implements Node.Unary {
    /// The file's path, its bucket or -1, its rows, its bytes, the extension that its final name needs, and the
    /// ticket of its upload or an empty string. The values of the partition columns follow.
    public static final List<Type> MANIFEST = List.of(
            Type.Simple.STRING,
            Type.Simple.INT,
            Type.Simple.BIGINT,
            Type.Simple.BIGINT,
            Type.Simple.STRING,
            Type.Simple.STRING);

    @Override
    public List<Type> types() {
        return Lists.concat(MANIFEST, Column.types(partitionColumns));
    }
}
