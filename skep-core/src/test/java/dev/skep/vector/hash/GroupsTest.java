package dev.skep.vector.hash;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.Values;
import dev.skep.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
    /// Strays come late, when keys are already being found by their values.
    @ParameterizedTest
    @ValueSource(longs = {0, -100_000, Long.MAX_VALUE - 200_000, Long.MIN_VALUE})
    void eachKeyHasOneGroupWhetherOrNotKeysLieClose(long least) {
        var random = new Random(least);
        var groups = new Groups(List.of(0), List.of(Type.Simple.BIGINT));
        var expected = new HashMap<Long, Integer>();
        for (int round = 0; round < 100; round++) {
            var keys = new LongVector();
            for (int row = 0; row < Batch.TARGET_ROWS; row++) {
                boolean stray = round > 50 && random.nextInt(20) == 0;
                keys.append(stray ? least - 50 + 1000L * random.nextInt(400) : least + random.nextInt(200_000));
                if (random.nextInt(100) == 0) {
                    keys.setNull(row);
                }
            }
            int[] ids = groups.assign(new Batch(new Vector[] {keys}, keys.size()));
            for (int row = 0; row < keys.size(); row++) {
                var key = (Long) Values.get(keys, Type.Simple.BIGINT, row);
                expected.putIfAbsent(key, ids[row]);
                assertEquals(expected.get(key), ids[row]);
                assertEquals(key, Values.get(groups.keys().column(0), Type.Simple.BIGINT, ids[row]));
            }
        }
        assertEquals(expected.size(), groups.count());
    }
}
