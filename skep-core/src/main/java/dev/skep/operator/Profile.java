package dev.skep.operator;

import dev.skep.memory.MemoryBudget;
import dev.skep.plan.Node;
import dev.skep.storage.FileEntry;
import dev.skep.vector.Batch;
import java.io.Serializable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// What each node of a plan did, summed over its tasks, for EXPLAIN ANALYZE and the console. Thread-safe.
public final class Profile {
    private final Map<Node, Counters> nodes = Collections.synchronizedMap(new IdentityHashMap<>());
    private final LongAdder spilledBytes = new LongAdder();

    /// All zero for a node that never ran.
    public Counters of(Node node) {
        return nodes.computeIfAbsent(node, _ -> new Counters());
    }

    /// Whether no node has run in this process.
    public boolean isEmpty() {
        return nodes.isEmpty();
    }

    /// The whole query's.
    public LongAdder spilledBytes() {
        return spilledBytes;
    }

    /// A node's counters, as they travel between processes.
    public record Totals(long[] sums, Set<FileEntry> filesOpened, long peakBytes) implements Serializable {}

    public static final class Counters {
        /// Rows that the node gave.
        public final LongAdder rows = new LongAdder();
        /// Time in the node itself, on all threads.
        public final LongAdder nanos = new LongAdder();
        /// For a scan: the rows of the blocks that its files' statistics did not rule out.
        public final LongAdder rowsRead = new LongAdder();
        public final LongAdder rowsDroppedByRuntimeFilters = new LongAdder();
        public final LongAdder splitsSkippedByRuntimeFilters = new LongAdder();
        public final Set<FileEntry> filesOpened = ConcurrentHashMap.newKeySet();
        private @Nullable MemoryBudget memory;
        private long peakBytesElsewhere;

        public synchronized long peakBytes() {
            return Math.max(peakBytesElsewhere, memory == null ? 0 : memory.peak());
        }

        public Totals totals() {
            return new Totals(
                    sums().stream().mapToLong(LongAdder::sum).toArray(), Set.copyOf(filesOpened), peakBytes());
        }

        /// Adds what the node did in a task of another process.
        public synchronized void add(Totals other) {
            List<LongAdder> sums = sums();
            for (int i = 0; i < sums.size(); i++) {
                sums.get(i).add(other.sums()[i]);
            }
            filesOpened.addAll(other.filesOpened());
            peakBytesElsewhere = Math.max(peakBytesElsewhere, other.peakBytes());
        }

        private List<LongAdder> sums() {
            return List.of(rows, nanos, rowsRead, rowsDroppedByRuntimeFilters, splitsSkippedByRuntimeFilters);
        }

        /// The part of the query's budget that the node's operators reserve from.
        synchronized MemoryBudget memoryWithin(MemoryBudget query) {
            if (memory == null) {
                memory = query.child(query.limit());
            }
            return memory;
        }
    }

    /// Charges one thread's time to whichever node is running.
    static final class Clock {
        private @Nullable Counters running;
        private long since;

        /// Answers the node that was running, to switch back to.
        @Nullable
        Counters switchTo(@Nullable Counters next) {
            long now = System.nanoTime();
            Counters previous = running;
            if (previous != null) {
                previous.nanos.add(now - since);
            }
            running = next;
            since = now;
            return previous;
        }

        /// `operator`, with its time charged to `node`.
        Operator timing(Operator operator, @Nullable Counters node) {
            return new Operator() {
                @Override
                public boolean push(Batch batch) {
                    Counters caller = switchTo(node);
                    boolean wanted = operator.push(batch);
                    switchTo(caller);
                    return wanted;
                }

                @Override
                public void finish() {
                    Counters caller = switchTo(node);
                    operator.finish();
                    switchTo(caller);
                }
            };
        }
    }

    /// `next`, with the rows that reach it counted as `node`'s.
    static Operator counting(Operator next, Counters node) {
        return new StreamingOperator(next) {
            @Override
            public boolean push(Batch batch) {
                node.rows.add(batch.size());
                return next.push(batch);
            }
        };
    }
}
