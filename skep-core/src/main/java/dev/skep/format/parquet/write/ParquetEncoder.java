package dev.skep.format.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.skep.format.FormatContext;
import dev.skep.format.FormatSpec;
import dev.skep.format.binary.StreamWriter;
import dev.skep.format.evolution.WriterZone;
import dev.skep.format.parquet.page.PageBuffer;
import dev.skep.memory.Spares;
import dev.skep.vector.ArrayVector;
import dev.skep.vector.Batch;
import dev.skep.vector.BytesVector;
import dev.skep.vector.StructVector;
import dev.skep.vector.Vector;
import dev.skep.vector.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/// Writes one file: row groups, then their indexes, then the footer.
public final class ParquetEncoder implements StreamWriter.Encoder {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
    /// In the form that parquet-mr parses before it trusts a file's statistics.
    private static final String CREATED_BY = "skep version 1.0.0 (build skep)";

    private static final long STEP_BYTES = 2 << 20;

    private record Buffers(Shredder shredder, PageBuffer gathered) {}

    private final FormatSpec spec;
    private final Spares spares;
    private final Buffers buffers;
    private final FileOutput out;
    private final Shredder shredder;
    private final long groupBytes;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<WrittenChunk> chunks = new ArrayList<>();
    private int rowsInGroup;
    private long rows;

    public ParquetEncoder(FormatSpec spec, OutputStream file, FormatContext context) throws IOException {
        var options = new WriteOptions(spec);
        this.spec = spec;
        spares = context.spares();
        buffers = spares.take(spec, Buffers.class, () -> new Buffers(new Shredder(options), new PageBuffer()));
        shredder = buffers.shredder;
        groupBytes = StreamWriter.bufferLimit(options.groupBytes(), spec, context.memory());
        out = new FileOutput(file, buffers.gathered);
        out.write(MAGIC);
    }

    @Override
    public void write(Batch batch) throws IOException {
        int step = rowsPerStep(batch);
        for (int from = 0; from < batch.size(); ) {
            // Pages end where a reader's blocks do, however the rows were batched.
            int count = Math.min(batch.size() - from, step - rowsInGroup % step);
            for (int column = 0; column < batch.columnCount(); column++) {
                shredder.add(column, batch.column(column), from, count);
            }
            from += count;
            rowsInGroup += count;
            long buffered = 0;
            for (ColumnWriter primitive : shredder.primitives()) {
                primitive.endRows(count);
                buffered += primitive.bufferedBytes();
            }
            if (rowsInGroup == WriteOptions.ROWS_PER_GROUP || buffered >= groupBytes) {
                writeRowGroup();
            }
        }
    }

    /// A page can end only between steps, so very wide rows are taken a few at a time.
    private static int rowsPerStep(Batch batch) {
        long bytes = 1;
        for (int column = 0; column < batch.columnCount(); column++) {
            bytes += textBytes(batch.column(column));
        }
        return Integer.highestOneBit(Math.clamp(STEP_BYTES * batch.size() / bytes, 1, Batch.TARGET_ROWS));
    }

    private static long textBytes(Vector values) {
        long bytes = 0;
        switch (values) {
            case BytesVector text -> {
                for (int row = 0; row < text.size(); row++) {
                    bytes += text.length(row);
                }
            }
            case ArrayVector arrays -> bytes = textBytes(arrays.elements());
            case StructVector structs -> {
                for (int field = 0; field < structs.fieldCount(); field++) {
                    bytes += textBytes(structs.field(field));
                }
            }
            default -> {}
        }
        return bytes;
    }

    private void writeRowGroup() throws IOException {
        long start = out.position();
        long plainBytes = 0;
        var columns = new ArrayList<ColumnChunk>();
        for (ColumnWriter primitive : shredder.primitives()) {
            WrittenChunk written = primitive.finishChunk(out);
            chunks.add(written);
            columns.add(written.chunk());
            plainBytes += written.chunk().getMeta_data().getTotal_uncompressed_size();
        }
        groups.add(new RowGroup(columns, plainBytes, rowsInGroup)
                .setFile_offset(start)
                .setTotal_compressed_size(out.position() - start));
        rows += rowsInGroup;
        rowsInGroup = 0;
    }

    @Override
    public void finish() throws IOException {
        if (rowsInGroup > 0) {
            writeRowGroup();
        }
        for (WrittenChunk chunk : chunks) {
            chunk.writeBloomFilter(out);
        }
        for (WrittenChunk chunk : chunks) {
            chunk.writeStatistics(out);
        }
        for (WrittenChunk chunk : chunks) {
            chunk.writeLocations(out);
        }
        long start = out.position();
        Util.writeFileMetaData(footer(), out);
        var length = new byte[Integer.BYTES];
        Words.setInt(length, 0, (int) (out.position() - start));
        out.write(length);
        out.write(MAGIC);
        out.drain();
        spares.leave(spec, buffers);
    }

    private FileMetaData footer() {
        var properties = new ArrayList<KeyValue>();
        WriterZone.UTC_METADATA.forEach((key, value) -> properties.add(new KeyValue(key).setValue(value)));
        properties.add(new KeyValue("writer.date.proleptic").setValue("true"));
        ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
        return new FileMetaData(1, shredder.schema(), rows, groups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(shredder.primitives().size(), order))
                .setKey_value_metadata(properties);
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (ColumnWriter primitive : shredder.primitives()) {
            bytes += primitive.retainedBytes();
        }
        return bytes;
    }
}
