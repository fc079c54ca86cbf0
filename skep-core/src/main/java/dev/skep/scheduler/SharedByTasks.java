package dev.skep.scheduler;

import dev.skep.operator.join.JoinTable;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.plan.Join;
import dev.skep.plan.Scan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What the tasks of one stage build from their inputs once in each process. Thread-safe.
public final class SharedByTasks implements AutoCloseable {
    private final Map<Join, Once<JoinTable>> tables = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Scan.RuntimeFilter, Once<KeyFilter>> filters =
            Collections.synchronizedMap(new IdentityHashMap<>());

    public @Nullable KeyFilter keyFilter(Scan.RuntimeFilter filter, Supplier<@Nullable KeyFilter> build) {
        return filters.computeIfAbsent(filter, _ -> new Once<>()).get(build);
    }

    public @Nullable JoinTable table(Join join, Supplier<@Nullable JoinTable> build) {
        return tables.computeIfAbsent(join, _ -> new Once<>()).get(build);
    }

    @Override
    public void close() {
        for (Once<JoinTable> once : tables.values()) {
            JoinTable table = once.get(() -> null);
            if (table != null) {
                table.close();
            }
        }
    }

    /// A value that the first thread to ask makes, while the others wait.
    private static final class Once<T> {
        private boolean made;
        private @Nullable T value;

        synchronized @Nullable T get(Supplier<@Nullable T> make) {
            if (!made) {
                value = make.get();
                made = true;
            }
            return value;
        }
    }
}
