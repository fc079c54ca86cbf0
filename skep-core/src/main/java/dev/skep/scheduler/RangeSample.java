package dev.skep.scheduler;

import dev.skep.operator.spill.BatchStore;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchDecoder;
import dev.skep.vector.RowBuffer;
import java.util.List;
import java.util.SplittableRandom;

/// Decides how a range edge's rows are to be cut, once they have all been collected.
public final class RangeSample {
    /// The most parts that one machine needs.
    public static final int USUAL_PARTS = 128;

    private static final int ROWS_PER_PART = 1 << 16;
    private static final int SAMPLED_BATCHES_PER_PART = 2;
    private static final int SAMPLED_ROWS_PER_BATCH = 16;

    private RangeSample() {}

    public static int partCount(long rows, int most) {
        return Math.clamp(rows / ROWS_PER_PART, 1, most);
    }

    /// Rows from all over `batches`, enough to cut them into `parts`.
    public static Batch of(List<BatchStore.Stored> batches, List<Type> types, int parts) {
        var sample = new RowBuffer(types);
        var decoder = new BatchDecoder();
        var random = new SplittableRandom(0);
        for (int i = 0; i < batches.size(); i += Math.ceilDiv(batches.size(), SAMPLED_BATCHES_PER_PART * parts)) {
            Batch batch = batches.get(i).load(decoder);
            sample.append(
                    batch, random.ints(SAMPLED_ROWS_PER_BATCH, 0, batch.size()).toArray(), 0, SAMPLED_ROWS_PER_BATCH);
        }
        return sample.view();
    }
}
