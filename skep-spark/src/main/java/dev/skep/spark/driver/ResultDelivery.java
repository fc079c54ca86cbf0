package dev.skep.spark.driver;

import dev.skep.scheduler.Output;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Feed;
import dev.skep.vector.BatchDecoder;
import java.util.List;

/// Streams the last stage's rows to their reader. The stage runs at most one wave ahead of it, and a large result waits
/// in the shuffle: so the driver holds little, and a slow reader keeps no executor's core.
final class ResultDelivery {
    private static final long FETCH_BYTES = 16 << 20;

    private final StageLauncher launcher;
    private final Jobs jobs;
    private final Output reader;
    private final BatchDecoder decoder = new BatchDecoder();

    ResultDelivery(StageLauncher launcher, Jobs jobs) {
        this.launcher = launcher;
        this.jobs = jobs;
        reader = jobs.run().resultWriter();
    }

    void deliver() {
        reader.startSlice(0);
        long rows = 0;
        for (Wave wave = launcher.launch(); wave != null; ) {
            Wave ended = launcher.await(wave);
            StageOutput output = launcher.outputOf(List.of(ended));
            rows += output.rows();
            boolean more = launcher.hasMore() && rows < launcher.stage().rowsWanted();
            // The next wave would be queued before the jobs that fetch this one's rows.
            wave = more && output.isCarried() ? launcher.launch() : null;
            pass(output);
            jobs.discard(ended);
            wave = more && wave == null ? launcher.launch() : wave;
        }
        reader.endSlice();
    }

    private void pass(StageOutput output) {
        if (output.isCarried()) {
            Feed feed = output.feed(0, Integer.MAX_VALUE);
            for (byte[] block : feed.carried()) {
                jobs.checkCancelled();
                reader.push(new Block(block).decode(decoder, feed.types()));
            }
            return;
        }
        int pieces = output.rowsByPart().length;
        for (int from = 0, to; from < pieces; from = to) {
            to = from + 1;
            while (to < pieces && output.bytesOf(from, to + 1) <= FETCH_BYTES) {
                to++;
            }
            var fetch = StageLauncher.relay(output, from, to, null, jobs);
            Wave fetched = fetch.await(fetch.launch());
            jobs.discard(fetched);
            pass(fetch.outputOf(List.of(fetched)));
        }
    }
}
