package dev.skep.operator.spill;

import dev.skep.vector.Batch;
import dev.skep.vector.hash.KeyHash;
import java.util.List;

/// Chooses a part for each row, for one thread.
@FunctionalInterface
public interface Router {
    /// Hash routing goes this deep before its bits run into those that hash tables use.
    int HASH_LEVELS = 5;
    int HASH_BITS = 6;
    int HASH_PARTS = 1 << HASH_BITS;

    void route(Batch batch, int[] parts);

    /// Into [#HASH_PARTS] parts by `keys`. Each `level` uses other bits, so it divides one part of the level
    /// before.
    static Router byHash(List<Integer> keys, int level) {
        var hash = new KeyHash();
        int shift = Long.SIZE - HASH_BITS * (level + 1);
        return (batch, parts) -> {
            int size = batch.size();
            long[] hashes = hash.of(batch.columns(keys), size);
            for (int i = 0; i < size; i++) {
                parts[i] = (int) (hashes[i] >>> shift) & (HASH_PARTS - 1);
            }
        };
    }
}
