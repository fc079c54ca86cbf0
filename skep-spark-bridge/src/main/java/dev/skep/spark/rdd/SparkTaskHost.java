package dev.skep.spark.rdd;

import dev.skep.spark.bridge.TaskHost;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;

/// @param inputs by job
record SparkTaskHost(int job, Map<Integer, ShuffleDependency<Integer, byte[], byte[]>> inputs, TaskContext context)
        implements TaskHost {
    @Override
    public void read(Window window, Consumer<byte[]> blocks) {
        var shuffle = Objects.requireNonNull(inputs.get(window.job()));
        var fetched = SparkCluster.inSpark(() -> SparkEnv.get()
                .shuffleManagerFor(shuffle)
                .<Integer, byte[]>getReader(
                        shuffle.shuffleHandle(),
                        window.fromTask(),
                        window.toTask(),
                        window.fromPartition(),
                        window.toPartition(),
                        context,
                        context.taskMetrics().createTempShuffleReadMetrics())
                .read());
        while (fetched.hasNext()) {
            blocks.accept(fetched.next()._2());
        }
    }

    @Override
    public Path folder(String archive) {
        return Path.of(SparkFiles.get(archive));
    }

    @Override
    public byte[] ask(byte[] question) {
        return SparkCluster.inSpark(() -> SkepPlugin.ask(job, question));
    }

    @Override
    public boolean isKilled() {
        return context.isInterrupted();
    }
}
