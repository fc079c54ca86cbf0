package dev.skep.operator.expression;

import dev.skep.type.Type;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.Scratch;
import dev.skep.vector.Values;
import dev.skep.vector.Vector;
import dev.skep.vector.hash.KeyIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// IN over constants, as a look-up.
final class InEvaluator implements Evaluator {
    private final Evaluator value;
    private final KeyIndex.Finder constants;
    private final boolean listHasNull;
    private final LongVector result = new LongVector();
    private int[] ids = {};

    InEvaluator(Evaluator value, Type type, List<@Nullable Object> list) {
        this.value = value;
        Vector values = Vector.create(type);
        for (Object constant : list) {
            if (constant != null) {
                Values.append(values, type, constant);
            }
        }
        listHasNull = values.size() < list.size();
        constants = KeyIndex.of(new Vector[] {values}, values.size(), new int[values.size()])
                .finder();
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        Vector values = value.evaluate(batch).flat();
        ids = Scratch.atLeast(ids, size);
        constants.find(new Vector[] {values}, size, ids);
        result.reset(size);
        long[] found = result.values();
        for (int i = 0; i < size; i++) {
            found[i] = ids[i] < 0 ? 0 : 1;
        }
        if (listHasNull) {
            boolean[] unknown = result.nullFlags();
            for (int i = 0; i < size; i++) {
                unknown[i] = ids[i] < 0;
            }
        }
        result.addNulls(values);
        return result;
    }
}
