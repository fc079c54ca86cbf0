package dev.skep.spark.executor;

import dev.skep.spark.bridge.TaskHost;
import java.util.function.Consumer;

/// Reads from Spark's shuffle, and remembers a failure there: that is Spark's to mend, and no fault of the task.
final class Fetcher implements OpenStage.Shuffle {
    private final TaskHost host;
    private boolean reading;

    Fetcher(TaskHost host) {
        this.host = host;
    }

    @Override
    public void read(TaskHost.Window window, Consumer<byte[]> blocks) {
        reading = true;
        host.read(window, block -> {
            reading = false;
            blocks.accept(block);
            reading = true;
        });
        reading = false;
    }

    boolean hasFailed() {
        return reading;
    }
}
