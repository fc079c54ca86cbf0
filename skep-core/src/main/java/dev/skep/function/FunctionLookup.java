package dev.skep.function;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/// The functions that a statement can call: Skep's own, and those that its session has created.
public interface FunctionLookup {
    /// The function with this lower-case name or synonym. Operators go by their symbols, such as `+` and `<=>`.
    @Nullable
    SqlFunction find(String name);

    Collection<String> names();

    /// Null unless [#find] gives a user's own function for this name.
    default @Nullable FunctionSource sourceOf(String name) {
        return null;
    }
}
