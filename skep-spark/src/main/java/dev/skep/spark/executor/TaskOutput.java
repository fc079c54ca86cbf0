package dev.skep.spark.executor;

import dev.skep.operator.Profile;
import dev.skep.operator.spill.BatchStore;
import dev.skep.plan.Edge;
import dev.skep.scheduler.RangeSample;
import dev.skep.spark.bridge.Engine;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.Report;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import dev.skep.vector.BatchEncoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A finished task's stored batches, handed over as blocks.
///
/// Every block goes to the shuffle, and a small channel's go into the report as well. The driver uses those only if all
/// the job's tasks have sent theirs, so it never matters that two attempts at a task decide differently.
public final class TaskOutput implements Engine.Output {
    /// A piece is the least that a later task, or the driver, fetches of undivided rows.
    private static final long PIECE_BYTES = 4 << 20;

    private final int task;
    private final List<Channel> channels = new ArrayList<>();
    private final byte @Nullable [] sample;
    private final List<Profile.Totals> counters;
    private final long spilledBytes;
    private final Runnable done;
    private final BatchEncoder encoder = new BatchEncoder();
    private int sequence;
    private boolean closed;

    TaskOutput(
            StageWork work,
            int task,
            List<List<List<BatchStore.Stored>>> written,
            List<Profile.Totals> counters,
            long spilledBytes,
            Runnable done) {
        this.task = task;
        this.counters = counters;
        this.spilledBytes = spilledBytes;
        this.done = done;
        Outlet outlet = work.outlet();
        Edge edge = work.stage().output();
        int partitions = outlet.rowPartitions(edge);
        channels.add(new Channel(written.getFirst(), outlet.divides(edge), 0, partitions, outlet.carriedRowBytes()));
        for (int i = 1; i < written.size(); i++) {
            channels.add(new Channel(written.get(i), false, partitions + i - 1, 1, outlet.carriedKeyBytes()));
        }
        List<BatchStore.Stored> rows =
                written.getFirst().stream().flatMap(List::stream).toList();
        sample = edge instanceof Edge.Range && outlet.cut() == null && !rows.isEmpty()
                ? Block.of(RangeSample.of(rows, work.stage().root().types(), outlet.sampledParts()))
                        .bytes()
                : null;
    }

    @Override
    public Engine.@Nullable Block next() {
        for (Channel channel : channels) {
            if (!channel.waiting.isEmpty()) {
                Block block = channel.take();
                return new Engine.Block(block.partition(), block.bytes());
            }
        }
        return null;
    }

    /// Takes any blocks that are left, and reports on them all.
    public Report summary() {
        while (next() != null) {
            // Each channel keeps what it is to carry.
        }
        return new Report(channels.stream().map(Channel::summary).toList(), sample, counters, spilledBytes);
    }

    @Override
    public byte[] report() {
        return Wire.write(summary());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            channels.forEach(channel ->
                    channel.waiting.forEach(waiting -> waiting.batch().release()));
            done.run();
        }
    }

    private record Waiting(int part, BatchStore.Stored batch) {}

    private final class Channel {
        private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
        private final boolean divided;
        private final int firstPartition;
        private final long[] rows;
        private final long pieceBytes;
        private final long maxCarriedBytes;
        private @Nullable List<byte[]> carried = new ArrayList<>();
        private long bytes;
        private int partitionsUsed;

        Channel(
                List<List<BatchStore.Stored>> parts,
                boolean divided,
                int firstPartition,
                int partitions,
                long maxCarriedBytes) {
            this.divided = divided;
            this.firstPartition = firstPartition;
            this.maxCarriedBytes = maxCarriedBytes;
            rows = new long[partitions];
            long storedBytes = 0;
            for (int part = 0; part < parts.size(); part++) {
                for (BatchStore.Stored batch : parts.get(part)) {
                    waiting.add(new Waiting(part, batch));
                    storedBytes += batch.bytes();
                }
            }
            pieceBytes = Math.max(PIECE_BYTES, storedBytes / partitions);
        }

        Block take() {
            Waiting next = waiting.remove();
            int partition = divided ? next.part() : (int) Math.min(rows.length - 1, bytes / pieceBytes);
            Block block = Block.of(next.batch(), encoder, task, firstPartition + partition, sequence++);
            next.batch().release();
            rows[partition] += block.rows();
            partitionsUsed = partition + 1;
            bytes += block.bytes().length;
            if (carried != null && bytes <= maxCarriedBytes) {
                carried.add(block.bytes());
            } else {
                carried = null;
            }
            return block;
        }

        Report.Channel summary() {
            return new Report.Channel(Arrays.copyOf(rows, partitionsUsed), bytes, carried);
        }
    }
}
