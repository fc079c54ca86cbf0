package dev.skep.server.console;

import dev.skep.TableLayout;
import dev.skep.layout.DataFiles;
import dev.skep.storage.FileEntry;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// A table's layout with each file's column in the picture worked out, which zooming and filtering then share.
///
/// A file's column is its bucket, or one after the last if it is in none. In a table without buckets it is the file's
/// number in its partition.
final class Survey {
    /// @param rows negative if not known
    /// @param smallFiles how many partitions have files that are worth merging
    record Totals(int partitions, int buckets, long files, long bytes, long rows, int smallFiles) {}

    private final TableLayout layout;
    private final int buckets;
    private final int[][] columns;
    private final int columnCount;
    private final Totals totals;
    private final List<Integer> skewed;

    Survey(TableLayout layout) {
        this.layout = layout;
        List<TableLayout.Part> parts = layout.parts();
        buckets = parts.stream().mapToInt(TableLayout.Part::buckets).max().orElse(0);
        columns = parts.stream().map(this::columnsOf).toArray(int[][]::new);
        int widest = buckets;
        long files = 0;
        long bytes = 0;
        for (int i = 0; i < columns.length; i++) {
            widest = Math.max(widest, IntStream.of(columns[i]).max().orElse(0) + 1);
            files += columns[i].length;
            bytes += parts.get(i).files().stream().mapToLong(FileEntry::length).sum();
        }
        columnCount = widest;
        totals = new Totals(
                parts.size(),
                buckets,
                files,
                bytes,
                parts.stream().anyMatch(part -> part.rows() < 0)
                        ? -1
                        : parts.stream().mapToLong(TableLayout.Part::rows).sum(),
                (int) parts.stream().filter(TableLayout.Part::smallFiles).count());
        skewed = layout.skewedBuckets();
    }

    private int[] columnsOf(TableLayout.Part part) {
        return buckets == 0
                ? IntStream.range(0, part.files().size()).toArray()
                : part.files().stream()
                        .mapToInt(part::bucketOf)
                        .map(bucket -> bucket == DataFiles.NO_BUCKET ? buckets : bucket)
                        .toArray();
    }

    boolean hasAll(Set<FileEntry> files) {
        return layout.parts().stream()
                        .flatMap(part -> part.files().stream())
                        .filter(files::contains)
                        .count()
                >= files.size();
    }

    TableLayout layout() {
        return layout;
    }

    /// Both are positions: among the layout's parts, and among that part's files.
    int column(int part, int file) {
        return columns[part][file];
    }

    int columnCount() {
        return columnCount;
    }

    Totals totals() {
        return totals;
    }

    List<Integer> skewed() {
        return skewed;
    }
}
