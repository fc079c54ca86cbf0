package dev.skep.spark.driver;

import dev.skep.scheduler.RangeSample;
import dev.skep.setting.SkepSettings;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.Report;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchDecoder;
import dev.skep.vector.RowBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/// Divides the rows that a range edge has collected, by a job of its own. The bounds are not known until every task has
/// sent its sample, and running the stage a second time for them could cost far more than moving its rows twice.
final class RangeDivision {
    private static final int SAMPLED_ROWS_PER_PART = 32;
    /// Every task is sent the sample.
    private static final int MAX_PARTS = 4096;

    private RangeDivision() {}

    static StageOutput divide(StageOutput collected, Jobs jobs) {
        long bySize = collected.bytes() / Math.max(1, jobs.setting(SkepSettings.SPARK_TASK_SIZE));
        int most = Math.clamp(Math.max(bySize, 2L * jobs.cores()), RangeSample.USUAL_PARTS, MAX_PARTS);
        int parts = RangeSample.partCount(collected.rows(), most);
        if (parts == 1) {
            return collected.asOnePart();
        }
        var cut = new Outlet.Cut(
                Block.of(sample(collected, most * SAMPLED_ROWS_PER_PART)).bytes(), parts);
        return StageLauncher.relay(collected, 0, collected.rowsByPart().length, cut, jobs)
                .runAll();
    }

    /// Each task's sample counts in proportion to its rows.
    private static Batch sample(StageOutput collected, int size) {
        List<Type> types = collected.stage().root().types();
        var sample = new RowBuffer(types);
        var decoder = new BatchDecoder();
        var random = new SplittableRandom(0);
        for (Report report : collected.reports()) {
            if (report.sample() instanceof byte[] block) {
                Batch own = new Block(block).decode(decoder, types);
                long rows =
                        Arrays.stream(report.channels().get(Wave.ROWS).rows()).sum();
                int share = (int) Math.ceil((double) size * rows / collected.rows());
                sample.append(own, random.ints(share, 0, own.size()).toArray(), 0, share);
            }
        }
        return sample.view();
    }
}
