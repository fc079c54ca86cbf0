package dev.skep.spark.rdd;

import dev.skep.spark.bridge.Job;
import java.io.Serializable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Product2;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/// A job whose tasks shuffle is a map stage that runs by itself, so that the driver can look at their reports before it
/// plans the next.
final class SparkJob implements Job {
    private static final Map<Integer, SparkJob> OPEN = new ConcurrentHashMap<>();

    private final int id;
    private final Listener listener;
    private final SparkContext context;
    private final RunningTasks running;
    private final @Nullable ShuffleDependency<Integer, byte[], byte[]> shuffle;
    private final CompletableFuture<Boolean> completion = new CompletableFuture<>();
    private volatile @Nullable SimpleFutureAction<?> action;

    private SparkJob(
            int id,
            Listener listener,
            SparkContext context,
            RunningTasks running,
            @Nullable ShuffleDependency<Integer, byte[], byte[]> shuffle) {
        this.id = id;
        this.listener = listener;
        this.context = context;
        this.running = running;
        this.shuffle = shuffle;
    }

    static SparkJob submit(int id, Spec spec, Listener listener, SparkContext context, RunningTasks running) {
        var inputs = new LinkedHashMap<Integer, ShuffleDependency<Integer, byte[], byte[]>>();
        for (int input : spec.inputs()) {
            inputs.put(input, Objects.requireNonNull(Objects.requireNonNull(OPEN.get(input)).shuffle));
        }
        context.setCallSite(spec.description());
        context.setLocalProperty(RunningTasks.JOB_PROPERTY, String.valueOf(id));
        var rdd = new StageRdd(context, id, spec, inputs, Reports.to(listener, context));
        var job = new SparkJob(
                id, listener, context, running, spec.partitions() == 0 ? null : shuffle(rdd, spec.partitions()));
        OPEN.put(id, job);
        try {
            job.start(rdd);
        } finally {
            if (job.action == null) {
                job.close();
            }
        }
        return job;
    }

    /// Null once that job has been closed.
    static @Nullable Listener listener(int id) {
        SparkJob job = OPEN.get(id);
        return job == null ? null : job.listener;
    }

    private static ShuffleDependency<Integer, byte[], byte[]> shuffle(StageRdd rdd, int partitions) {
        return new ShuffleDependency<>(
                rdd,
                new ByKey(partitions),
                new BlockSerializer(),
                Option.empty(),
                Option.empty(),
                false,
                new ShuffleWriteProcessor(),
                ClassTag.apply(Integer.class),
                ClassTag.apply(byte[].class),
                ClassTag.apply(byte[].class));
    }

    private void start(StageRdd rdd) {
        SimpleFutureAction<?> started = shuffle != null
                ? context.submitMapStage(shuffle)
                : context.submitJob(
                        rdd,
                        new Drain(),
                        CollectionConverters.asScala(IntStream.range(0, rdd.getNumPartitions())
                                        .<Object>mapToObj(Integer::valueOf)
                                        .toList())
                                .toSeq(),
                        (task, blocks) -> BoxedUnit.UNIT,
                        () -> true);
        action = started;
        started.onComplete(
                outcome -> outcome.isSuccess()
                        ? completion.complete(true)
                        : completion.completeExceptionally(outcome.failed().get()),
                ExecutionContext.parasitic$.MODULE$);
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public CompletableFuture<?> completion() {
        return completion;
    }

    @Override
    public void cancel() {
        if (!completion.isDone() && !context.isStopped()) {
            Objects.requireNonNull(action).cancel();
        }
    }

    @Override
    public void awaitIdle(Duration patience) {
        running.awaitNone(id, patience, context);
    }

    @Override
    public void close() {
        OPEN.remove(id);
        if (shuffle != null && !context.isStopped() && context.cleaner().isDefined()) {
            // Spark would leave the files until the driver next collects garbage.
            SparkCluster.inSpark(() -> {
                context.cleaner().get().doCleanupShuffle(shuffle.shuffleId(), false);
                return true;
            });
        }
    }

    private static final class ByKey extends Partitioner {
        private static final long serialVersionUID = 1L;

        private final int partitions;

        ByKey(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return (Integer) key;
        }
    }

    /// A task reports once its blocks have been taken.
    private static final class Drain implements Function1<Iterator<Product2<Integer, byte[]>>, Integer>, Serializable {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer apply(Iterator<Product2<Integer, byte[]>> blocks) {
            return blocks.size();
        }
    }
}
