package dev.skep.spark.wire;

import dev.skep.operator.spill.BatchStore;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchDecoder;
import dev.skep.vector.BatchEncoder;
import dev.skep.vector.Words;
import java.util.Arrays;
import java.util.List;

/// One batch in transit: its encoding, followed by four integers that say where it belongs. Spark delivers blocks in
/// any order, and these restore it.
public record Block(byte[] bytes) {
    private static final int TRAILER_BYTES = 4 * Integer.BYTES;

    /// @param sequence its place among all the blocks that its task makes
    public static Block of(BatchStore.Stored batch, BatchEncoder encoder, int task, int partition, int sequence) {
        return new Block(batch.encode(encoder, TRAILER_BYTES)).with(task, partition, sequence, batch.rows());
    }

    /// A batch that travels alone.
    public static Block of(Batch batch) {
        var encoder = new BatchEncoder();
        int length = encoder.encode(batch);
        return new Block(Arrays.copyOf(encoder.bytes(), length + TRAILER_BYTES)).with(0, 0, 0, batch.size());
    }

    private Block with(int... trailer) {
        for (int i = 0; i < trailer.length; i++) {
            Words.setInt(bytes, length() + i * Integer.BYTES, trailer[i]);
        }
        return this;
    }

    public int task() {
        return trailer(0);
    }

    public int partition() {
        return trailer(1);
    }

    public int sequence() {
        return trailer(2);
    }

    public int rows() {
        return trailer(3);
    }

    private int trailer(int index) {
        return Words.getInt(bytes, length() + index * Integer.BYTES);
    }

    private int length() {
        return bytes.length - TRAILER_BYTES;
    }

    public BatchStore.Stored store(BatchStore store, List<Type> types) {
        return store.putEncoded(bytes, length(), rows(), types);
    }

    /// Lent until `decoder` is next used.
    public Batch decode(BatchDecoder decoder, List<Type> types) {
        System.arraycopy(bytes, 0, decoder.buffer(length()), 0, length());
        return decoder.decode(types);
    }
}
