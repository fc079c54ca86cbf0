package dev.skep.spark.driver;

import dev.skep.operator.Progress;
import java.util.BitSet;

/// Shows the first stage that has not ended, so that progress never falls back though stages overlap. Thread-safe.
final class StageProgress {
    private final Progress progress;
    private final int[] slices;
    private final int[] slicesDone;
    private final BitSet ended = new BitSet();

    StageProgress(Progress progress, int stages) {
        this.progress = progress;
        slices = new int[stages];
        slicesDone = new int[stages];
    }

    synchronized void startStage(int stage, int sliceCount) {
        slices[stage] = sliceCount;
        show();
    }

    synchronized void finishSlices(int stage, int count) {
        slicesDone[stage] = Math.min(slices[stage], slicesDone[stage] + count);
        show();
    }

    synchronized void endStage(int stage) {
        ended.set(stage);
        finishSlices(stage, slices[stage]);
    }

    private void show() {
        int stage = Math.min(ended.nextClearBit(0), slices.length - 1);
        progress.set(new Progress.State(stage, slices.length, slicesDone[stage], slices[stage]));
    }
}
