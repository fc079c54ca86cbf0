package dev.skep;

import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.Statistics;
import dev.skep.catalog.Table;
import dev.skep.command.CommandContext;
import dev.skep.command.doctor.Folder;
import dev.skep.command.doctor.Skew;
import dev.skep.command.partition.PartitionSpecs;
import dev.skep.command.table.TableRules;
import dev.skep.commit.Listing;
import dev.skep.layout.Bucketing;
import dev.skep.layout.DataFiles;
import dev.skep.storage.FileEntry;
import dev.skep.type.Column;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A table's files by partition and bucket, as of one commit, and what CHECK TABLE can tell without reading any.
///
/// @param bucketing the table's own, which older partitions may not share
/// @param parts the partitions in order of their values, or one part for a table that has none
public record TableLayout(String location, @Nullable Bucketing bucketing, List<Part> parts) {
    /// With less in the average bucket, a file's size is mostly its format's own overhead.
    private static final int BYTES_TO_JUDGE = 2048;

    /// @param name such as `year=2025/month=3`, or empty for a table without partitions
    /// @param buckets how many it has, or 0
    /// @param files without the empty ones
    /// @param rows as its last write recorded them, or [Statistics#UNKNOWN]
    /// @param smallFiles whether merging its files is worthwhile
    public record Part(String name, int buckets, List<FileEntry> files, long rows, boolean smallFiles) {
        /// The bucket that one of its files is named for, or [DataFiles#NO_BUCKET].
        public int bucketOf(FileEntry file) {
            int bucket = buckets == 0 ? DataFiles.NO_BUCKET : DataFiles.bucketOf(file.name());
            return bucket < buckets ? bucket : DataFiles.NO_BUCKET;
        }
    }

    /// Lists every folder of a table that `session` can see. The session can run statements meanwhile.
    public static TableLayout of(Session session, String database, String name) {
        var qualified = new QualifiedName(database, name);
        if (session.perform(context -> context.session().table(qualified).temporary())) {
            return session.perform(context -> list(qualified, context));
        }
        try (Session sibling = session.sibling()) {
            return sibling.perform(context -> list(qualified, context));
        }
    }

    private static TableLayout list(QualifiedName name, CommandContext context) {
        Table table = TableRules.requireTable(context.session().table(name), "A listing of files");
        List<Part> parts = context.snapshot().list(table).stream()
                .sorted(inOrderOfValues(table.partitionColumns()))
                .map(listing -> part(new Folder(table, listing), context))
                .toList();
        return new TableLayout(table.location(), table.storage().bucketing(), parts);
    }

    private static Part part(Folder folder, CommandContext context) {
        Table table = folder.table();
        Listing listing = folder.listing();
        Partition partition = listing.partition();
        return new Part(
                partition == null ? "" : PartitionSpecs.name(table, partition.values()),
                listing.storage().bucketing() instanceof Bucketing bucketing ? bucketing.count() : 0,
                listing.files().stream().filter(file -> file.length() > 0).toList(),
                Statistics.of(listing.files(), partition == null ? table.properties() : partition.properties())
                        .rows(),
                !folder.smallFiles(context.settings()).isEmpty() && !folder.isTransactional(context));
    }

    /// The catalog's order is that of the names, in which 10 comes before 2.
    private static Comparator<Listing> inOrderOfValues(List<Column> columns) {
        Comparator<Listing> order = (_, _) -> 0;
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            Comparator<String> values = columns.get(i).type().kind().isInteger()
                    ? Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())
                    : Comparator.naturalOrder();
            order = order.thenComparing(
                    listing -> listing.partition() instanceof Partition partition
                            ? partition.values().get(position)
                            : "",
                    values);
        }
        return order;
    }

    /// The buckets that hold far more than their share of the bytes, over all partitions that have the table's
    /// count.
    public List<Integer> skewedBuckets() {
        var bytes = new long[bucketing == null ? 0 : bucketing.count()];
        long total = 0;
        for (Part part : parts) {
            for (FileEntry file : part.buckets() == bytes.length ? part.files() : List.<FileEntry>of()) {
                int bucket = part.bucketOf(file);
                if (bucket != DataFiles.NO_BUCKET) {
                    bytes[bucket] += file.length();
                    total += file.length();
                }
            }
        }
        long all = total;
        return IntStream.range(0, all < (long) BYTES_TO_JUDGE * bytes.length ? 0 : bytes.length)
                .filter(bucket -> Skew.isSkewed(bytes[bucket], all, bytes.length))
                .boxed()
                .toList();
    }
}
