package dev.skep.spark.bridge;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Consumer;

/// What Spark does for a running task.
public interface TaskHost {
    /// The blocks that some tasks of a job have shuffled into some partitions. Neither range includes its end.
    record Window(int job, int fromTask, int toTask, int fromPartition, int toPartition) implements Serializable {}

    /// Fetches blocks, in any order. What it throws must end the task, so that Spark has lost blocks made again.
    void read(Window window, Consumer<byte[]> blocks);

    /// Where an archive that the driver has [shipped][Cluster#ship] was unpacked.
    Path folder(String archive);

    /// Asks the job's [Job.Listener], on the driver.
    byte[] ask(byte[] question);

    /// Cheap enough to call for every batch.
    boolean isKilled();
}
