package dev.skep.operator;

import dev.skep.commit.StagedFile;
import dev.skep.commit.UploadNames;
import dev.skep.format.FileFormat;
import dev.skep.format.Formats;
import dev.skep.format.RowWriter;
import dev.skep.layout.PartitionNames;
import dev.skep.plan.Write;
import dev.skep.storage.Locations;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Storage;
import dev.skep.storage.Upload;
import dev.skep.type.Column;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.RowBuffer;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyMatch;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// Writes staged files, one open at a time, and gives their manifest.
final class WriteOperator implements Operator {
    /// A small upload is two requests, one after the other. The next files are made meanwhile.
    private static final int MAX_UPLOADS_ENDING = 8;

    private final Write node;
    private final TaskContext context;
    private final Operator next;
    private final FileFormat format;
    private final RowBuffer manifest;
    /// Sets this attempt's files apart from those of any other attempt at the same task.
    private final String attempt = Long.toHexString(ThreadLocalRandom.current().nextLong());
    /// Closed, and not yet in the manifest.
    private final ArrayDeque<OpenFile> closed = new ArrayDeque<>();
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
            file = open(keys.copy(new int[] {row}, 0, 1).columns());
        }
        return file;
    }

    private OpenFile open(Vector[] key) {
        Storage storage = context.environment().storage();
        String unique = attempt + "-" + (manifest.size() + closed.size());
        String path;
        OutputStream out;
        if (storage.objects(node.stagingFolder()) instanceof ObjectStorage objects) {
            path = UploadNames.path(
                    node.stagingFolder(), partitionName(key), bucket(key), unique, format.extension(node.spec()));
            out = objects.upload(path);
        } else {
            path = Locations.child(node.stagingFolder(), unique);
            out = storage.create(path);
        }
        return new OpenFile(path, key, out, format.writer(node.spec(), out, context.formats()));
    }

    private String partitionName(Vector[] key) {
        List<Column> columns = node.partitionColumns();
        return PartitionNames.of(columns, StagedFile.partitionValues(new Batch(key, 1), 0, 0, columns));
    }

    private int bucket(Vector[] key) {
        return node.bucketed() ? (int) ((LongVector) key[node.partitionColumns().size()]).get(0) : -1;
    }

    private void completeFile() {
        if (file == null) {
            return;
        }
        int mayWait = file.out instanceof Upload ? MAX_UPLOADS_ENDING : 0;
        file.writer.finish();
        closeFile();
        while (closed.size() > mayWait) {
            report(closed.remove());
        }
    }

    private void closeFile() {
        if (file != null) {
            closed.add(file);
            file = null;
            closed.getLast().writer.close();
        }
    }

    private void report(OpenFile written) {
        long bytes;
        String ticket = "";
        if (written.out instanceof Upload upload) {
            bytes = upload.length();
            ticket = upload.ticket();
        } else {
            bytes = Objects.requireNonNull(context.environment().storage().stat(written.path))
                    .length();
        }
        List<Object> row = List.of(
                written.path, (long) bucket(written.key), written.rows, bytes, format.extension(node.spec()), ticket);
        manifest.append(Batch.of(Write.MANIFEST, List.of(row))
                .with(Arrays.copyOf(written.key, node.partitionColumns().size())));
    }

    @Override
    public void finish() {
        completeFile();
        while (!closed.isEmpty()) {
            report(closed.remove());
        }
        if (manifest.size() > 0) {
            next.push(manifest.view());
        }
        next.finish();
    }

    @Override
    public void close() {
        try {
            closeFile();
        } finally {
            while (closed.poll() instanceof OpenFile abandoned) {
                if (abandoned.out instanceof Upload upload) {
                    upload.settle();
                }
            }
        }
    }

    private static final class OpenFile {
        private final String path;
        /// One row: the partition's values, then any bucket.
        private final Vector[] key;
        private final OutputStream out;
        private final RowWriter writer;
        private long rows;

        OpenFile(String path, Vector[] key, OutputStream out, RowWriter writer) {
            this.out = out;
            this.path = path;
            this.key = key;
            this.writer = writer;
        }
    }
}
