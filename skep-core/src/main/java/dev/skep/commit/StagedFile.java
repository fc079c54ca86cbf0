package dev.skep.commit;

import dev.skep.catalog.Statistics;
import dev.skep.layout.DataFiles;
import dev.skep.layout.PartitionValues;
import dev.skep.type.Column;
import dev.skep.vector.Batch;
import dev.skep.vector.BytesVector;
import dev.skep.vector.LongVector;
import dev.skep.vector.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A file that is ready to be published.
///
/// @param name the name that it asks for; null for one of Hive's numbered names, with `extension`
/// @param bucket or `DataFiles.NO_BUCKET`. A file in a bucket is taken to be truly bucketed and sorted.
/// @param dynamicValues the text of the partition columns that come after the static ones
/// @param ticket if the file is an upload that is still to be completed
public record StagedFile(
        String path,
        @Nullable String name,
        String extension,
        int bucket,
        long rows,
        long bytes,
        List<String> dynamicValues,
        @Nullable String ticket) {
    /// A file that Skep did not write, and which keeps its name.
    public static StagedFile named(String path, String name, long bytes) {
        return new StagedFile(path, name, "", DataFiles.NO_BUCKET, Statistics.UNKNOWN, bytes, List.of(), null);
    }

    /// Reads the rows that a `plan.Write` with these `partitionColumns` gives.
    public static List<StagedFile> fromManifest(Batch manifest, List<Column> partitionColumns) {
        int firstValue = manifest.columnCount() - partitionColumns.size();
        var files = new ArrayList<StagedFile>();
        for (int row = 0; row < manifest.size(); row++) {
            List<String> values = partitionValues(manifest, row, firstValue, partitionColumns);
            String ticket = ((BytesVector) manifest.column(5)).string(row);
            files.add(new StagedFile(
                    ((BytesVector) manifest.column(0)).string(row),
                    null,
                    ((BytesVector) manifest.column(4)).string(row),
                    (int) ((LongVector) manifest.column(1)).get(row),
                    ((LongVector) manifest.column(2)).get(row),
                    ((LongVector) manifest.column(3)).get(row),
                    values,
                    ticket.isEmpty() ? null : ticket));
        }
        return files;
    }

    /// The text of the values that one row has for `columns`, which start at `firstColumn`.
    public static List<String> partitionValues(Batch batch, int row, int firstColumn, List<Column> columns) {
        var values = new ArrayList<String>();
        for (int i = 0; i < columns.size(); i++) {
            var type = columns.get(i).type();
            values.add(PartitionValues.text(type, Values.get(batch.column(firstColumn + i), type, row)));
        }
        return values;
    }
}
