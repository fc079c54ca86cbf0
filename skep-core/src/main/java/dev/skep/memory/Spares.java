package dev.skep.memory;

import java.util.IdentityHashMap;
import java.util.function.Supplier;

/// Large buffers that one thread hands on during a stage, from slice to slice and from file to file. Growing them anew
/// each time would keep the collector busy copying them.
public final class Spares {
    private final IdentityHashMap<Object, Object> byUse = new IdentityHashMap<>();

    /// What was last [left][#leave] for the same `use`, or else a new one.
    public <T> T take(Object use, Class<T> type, Supplier<T> create) {
        Object spare = byUse.remove(use);
        return spare == null ? create.get() : type.cast(spare);
    }

    public void leave(Object use, Object spare) {
        byUse.put(use, spare);
    }
}
