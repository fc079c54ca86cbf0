package dev.skep.udf;

import dev.skep.function.SqlFunction;
import java.util.function.Consumer;

/// The one call across the border of Hive's class loader.
public interface FunctionAdapter {
    /// @param finishers takes, from any thread, what to run once an instance has had its last row
    SqlFunction adapt(String name, Class<?> implementation, Consumer<Runnable> finishers);
}
