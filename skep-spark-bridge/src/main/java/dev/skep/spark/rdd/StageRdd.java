package dev.skep.spark.rdd;

import dev.skep.spark.bridge.Engine;
import dev.skep.spark.bridge.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/// The blocks that a job's tasks make, keyed by partition. Spark broadcasts an RDD once, and sends each task only its
/// own `Partition`.
final class StageRdd extends RDD<Product2<Integer, byte[]>> {
    private static final long serialVersionUID = 1L;

    private record Task(int index, byte[] bytes) implements Partition {}

    private final int job;
    private final ArrayList<String> engine;
    private final byte[] stage;
    private final transient List<byte[]> tasks;
    private final HashMap<Integer, ShuffleDependency<Integer, byte[], byte[]>> inputs;
    private final Reports reports;

    StageRdd(
            SparkContext context,
            int job,
            Job.Spec spec,
            Map<Integer, ShuffleDependency<Integer, byte[], byte[]>> inputs,
            Reports reports) {
        super(
                context,
                CollectionConverters.asScala(List.<Dependency<?>>copyOf(inputs.values()))
                        .toSeq(),
                ClassTag.apply(Product2.class));
        this.job = job;
        engine = new ArrayList<>(spec.engine());
        stage = spec.stage();
        tasks = spec.tasks();
        this.inputs = new HashMap<>(inputs);
        this.reports = reports;
    }

    @Override
    public Partition[] getPartitions() {
        var partitions = new Partition[tasks.size()];
        for (int i = 0; i < partitions.length; i++) {
            partitions[i] = new Task(i, tasks.get(i));
        }
        return partitions;
    }

    @Override
    public Iterator<Product2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        Engine.Output output = Engines.run(
                engine, stage, ((Task) partition).bytes(), new SparkTaskHost(job, inputs, context), context);
        context.addTaskCompletionListener((TaskCompletionListener) ended -> output.close());
        return new Blocks(output, partition.index());
    }

    private final class Blocks extends AbstractIterator<Product2<Integer, byte[]>> {
        private final Engine.Output output;
        private final int task;
        private Engine.@Nullable Block next;

        Blocks(Engine.Output output, int task) {
            this.output = output;
            this.task = task;
            advance();
        }

        private void advance() {
            next = output.next();
            if (next == null) {
                reports.add(new Reports.Report(task, output.report()));
            }
        }

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public Product2<Integer, byte[]> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Engine.Block block = Objects.requireNonNull(next);
            advance();
            return new Tuple2<>(block.partition(), block.bytes());
        }
    }
}
