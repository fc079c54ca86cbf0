package dev.skep.operator;

import dev.skep.format.FileFormat;
import dev.skep.format.Formats;
import dev.skep.format.RowWriter;
import dev.skep.plan.Write;
import dev.skep.storage.FileEntry;
import dev.skep.storage.Locations;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.RowBuffer;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyMatch;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// Writes staged files, one open at a time, and gives their manifest.
final class WriteOperator implements Operator {
    private final Write node;
    private final TaskContext context;
    private final Operator next;
    private final FileFormat format;
    private final RowBuffer manifest;
    /// Sets this attempt's files apart from those of any other attempt at the same task.
    private final String attempt = Long.toHexString(ThreadLocalRandom.current().nextLong());
    private @Nullable OpenFile file;

    WriteOperator(Write node, TaskContext context, Operator next) {
        this.node = node;
        this.context = context;
        this.next = next;
        format = Formats.of(node.spec().format());
        manifest = new RowBuffer(node.types());
    }

    @Override
    public boolean push(Batch batch) {
        int stored = node.spec().columns().size();
        Vector[] columns = batch.columns();
        var data = new Batch(Arrays.copyOf(columns, stored), batch.size());
        var keys = new Batch(Arrays.copyOfRange(columns, stored, columns.length), batch.size());
        boolean[] changes = KeyMatch.changes(keys.columns(), batch.size());
        for (int from = 0, to; from < batch.size(); from = to) {
            to = from + 1;
            while (to < batch.size() && !changes[to]) {
                to++;
            }
            OpenFile target = fileFor(keys, from);
            target.writer.write(data.range(from, to - from));
            target.rows += to - from;
        }
        return true;
    }

    private OpenFile fileFor(Batch keys, int row) {
        if (file == null || !KeyMatch.equal(keys.columns(), row, file.key, 0)) {
            completeFile();
            String path = Locations.child(node.stagingFolder(), attempt + "-" + manifest.size());
            RowWriter writer =
                    format.writer(node.spec(), context.environment().storage().create(path), context.formats());
            file = new OpenFile(path, keys.copy(new int[] {row}, 0, 1).columns(), writer);
        }
        return file;
    }

    private void completeFile() {
        if (file == null) {
            return;
        }
        OpenFile written = file;
        written.writer.finish();
        close();
        FileEntry entry = Objects.requireNonNull(context.environment().storage().stat(written.path));
        int partitionKeys = node.partitionColumns().size();
        long bucket = node.bucketed() ? ((LongVector) written.key[partitionKeys]).get(0) : -1;
        List<Object> row = List.of(written.path, bucket, written.rows, entry.length(), format.extension(node.spec()));
        manifest.append(Batch.of(Write.MANIFEST, List.of(row)).with(Arrays.copyOf(written.key, partitionKeys)));
    }

    @Override
    public void finish() {
        completeFile();
        if (manifest.size() > 0) {
            next.push(manifest.view());
        }
        next.finish();
    }

    @Override
    public void close() {
        if (file != null) {
            RowWriter writer = file.writer;
            file = null;
            writer.close();
        }
    }

    private static final class OpenFile {
        private final String path;
        /// One row: the partition's values, then any bucket.
        private final Vector[] key;
        private final RowWriter writer;
        private long rows;

        OpenFile(String path, Vector[] key, RowWriter writer) {
            this.path = path;
            this.key = key;
            this.writer = writer;
        }
    }
}
