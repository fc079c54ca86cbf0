package dev.skep.format;

import dev.skep.memory.MemoryBudget;
import dev.skep.memory.Spares;
import dev.skep.storage.Storage;

/// What readers and writers work with.
///
/// @param memory where large buffers are reserved
/// @param cache the warehouse's, shared by all its queries
/// @param spares for writers alone, which must then all be on one thread
public record FormatContext(Storage storage, MemoryBudget memory, FileCache cache, Spares spares) {
    public FormatContext(Storage storage, MemoryBudget memory, FileCache cache) {
        this(storage, memory, cache, new Spares());
    }
}
