package dev.skep.scheduler;

import dev.skep.operator.sort.RangeBounds;
import dev.skep.operator.spill.BatchStore;
import dev.skep.operator.spill.Partitioner;
import dev.skep.operator.spill.Router;
import dev.skep.plan.Edge;
import dev.skep.plan.SortKey;
import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.hash.KeyHash;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Collects a stage's rows from its tasks, divided into parts as its edge says. Thread-safe.
public final class Exchange {
    /// Rows that need no dividing are still cut into parts of this many, so that a scattered stage can share them
    /// out.
    private static final int ROWS_PER_PART = 1 << 16;

    private final List<Type> types;
    private final int partCount;
    private final @Nullable Supplier<Router> routers;
    private final BatchStore store;
    /// By slice, then by part.
    private final TreeMap<Integer, List<List<BatchStore.Stored>>> written = new TreeMap<>();
    private final AtomicLong rows = new AtomicLong();
    private int nextLateSlice = Integer.MAX_VALUE / 2;

    private Exchange(List<Type> types, int partCount, @Nullable Supplier<Router> routers, BatchStore store) {
        this.types = types;
        this.partCount = partCount;
        this.routers = routers;
        this.store = store;
    }

    /// A range edge's rows are collected undivided, since its bounds are not known until all have been seen.
    ///
    /// @param hashParts a multiple of [Router#HASH_PARTS], and the same for all the edges of a plan
    public static Exchange of(Edge edge, List<Type> types, int hashParts, BatchStore store) {
        return switch (edge) {
            case Edge.Gather _, Edge.Broadcast _, Edge.Range _ -> new Exchange(types, 1, null, store);
            case Edge.Hash(List<Integer> keys) ->
                new Exchange(types, hashParts, () -> byHash(keys, hashParts / Router.HASH_PARTS), store);
            case Edge.Bucket(int column, int count) -> new Exchange(types, count, () -> byColumn(column), store);
        };
    }

    /// Divides rows at the quantiles of `sample`.
    public static Exchange ranged(Batch sample, List<SortKey> order, List<Type> types, int parts, BatchStore store) {
        return new Exchange(types, parts, new RangeBounds(sample, order, parts)::router, store);
    }

    /// Every bit of the hash has its use in spilling or in hash tables, so parts are cut finer by mixing it again.
    private static Router byHash(List<Integer> keys, int finer) {
        Router coarse = Router.byHash(keys, 0);
        var hash = new KeyHash();
        return finer == 1
                ? coarse
                : (batch, parts) -> {
                    coarse.route(batch, parts);
                    long[] hashes = hash.of(batch.columns(keys), batch.size());
                    for (int i = 0; i < batch.size(); i++) {
                        parts[i] = parts[i] * finer + Math.floorMod(KeyHash.mix(hashes[i]), finer);
                    }
                };
    }

    private static Router byColumn(int column) {
        return (batch, parts) -> {
            long[] buckets = ((LongVector) batch.column(column)).values();
            for (int i = 0; i < batch.size(); i++) {
                parts[i] = (int) buckets[i];
            }
        };
    }

    public long rows() {
        return rows.get();
    }

    /// For one thread, which may use it for one task after another.
    public Output writer() {
        return new Writer();
    }

    /// Once every task has finished: each part's rows, in the order of their slices.
    public synchronized List<List<BatchStore.Stored>> parts() {
        var parts = new ArrayList<List<BatchStore.Stored>>();
        for (int part = 0; part < partCount; part++) {
            var batches = new ArrayList<BatchStore.Stored>();
            for (List<List<BatchStore.Stored>> slice : written.values()) {
                batches.addAll(slice.get(part));
            }
            parts.add(batches);
        }
        return routers == null ? cut(parts.getFirst()) : parts;
    }

    private static List<List<BatchStore.Stored>> cut(List<BatchStore.Stored> batches) {
        var parts = new ArrayList<List<BatchStore.Stored>>();
        long rowsInPart = ROWS_PER_PART;
        for (BatchStore.Stored batch : batches) {
            if (rowsInPart >= ROWS_PER_PART) {
                parts.add(new ArrayList<>());
                rowsInPart = 0;
            }
            parts.getLast().add(batch);
            rowsInPart += batch.rows();
        }
        return parts;
    }

    private synchronized void accept(int slice, List<List<BatchStore.Stored>> parts) {
        written.put(slice >= 0 ? slice : nextLateSlice++, parts);
    }

    private final class Writer implements Output {
        private final Partitioner partitioner =
                new Partitioner(types, partCount, routers == null ? null : routers.get(), store);
        private int slice = -1;
        private boolean hasRows;

        @Override
        public void startSlice(int number) {
            slice = number;
        }

        @Override
        public boolean push(Batch batch) {
            partitioner.add(batch);
            rows.addAndGet(batch.size());
            hasRows = true;
            return true;
        }

        @Override
        public void endSlice() {
            finish();
            slice = -1;
        }

        @Override
        public void finish() {
            if (hasRows) {
                accept(slice, partitioner.drain());
                hasRows = false;
            }
        }

        @Override
        public void close() {
            partitioner.close();
        }
    }
}
