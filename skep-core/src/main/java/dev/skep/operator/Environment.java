package dev.skep.operator;

import dev.skep.format.FileCache;
import dev.skep.function.FunctionLookup;
import dev.skep.memory.MemoryBudget;
import dev.skep.storage.Storage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// What a plan runs with, beside what it holds itself.
///
/// @param memory the warehouse's budget
/// @param cancelled asked often, from any thread
/// @param profile where to record what each node does, if anywhere
public record Environment(
        Storage storage,
        FunctionLookup functions,
        MemoryBudget memory,
        FileCache cache,
        BooleanSupplier cancelled,
        @Nullable Profile profile,
        Progress progress) {
    public Environment(
            Storage storage,
            FunctionLookup functions,
            MemoryBudget memory,
            FileCache cache,
            BooleanSupplier cancelled) {
        this(storage, functions, memory, cache, cancelled, null, new Progress());
    }

    public Environment profiledIn(Profile target) {
        return new Environment(storage, functions, memory, cache, cancelled, target, progress);
    }

    public Environment within(MemoryBudget budget, BooleanSupplier stopped) {
        return new Environment(storage, functions, budget, cache, stopped, profile, progress);
    }
}
