package dev.skep.spark.executor;

import dev.skep.error.SkepException;
import dev.skep.function.FunctionLookup;
import dev.skep.function.FunctionSource;
import dev.skep.function.Functions;
import dev.skep.function.SqlFunction;
import dev.skep.session.FunctionLoader;
import dev.skep.spark.wire.Parcel;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Users' functions on an executor. They stay loaded, and so compiled, for as long as it lives. Thread-safe.
final class UserFunctions {
    /// By their jars, so that a jar that has changed is read again.
    private final Map<Parcel.Bundle, FunctionLoader> loaders = new HashMap<>();

    private final Map<Parcel.Function, SqlFunction> loaded = new HashMap<>();

    /// The built-in functions, and those that a stage has brought.
    FunctionLookup lookup(Map<String, Parcel.Function> brought, ShippedFiles files) {
        var own = new HashMap<String, SqlFunction>();
        brought.forEach((name, function) -> own.put(name, load(function, files)));
        return new FunctionLookup() {
            @Override
            public @Nullable SqlFunction find(String name) {
                return own.containsKey(name)
                        ? own.get(name)
                        : Functions.builtIn().find(name);
            }

            @Override
            public Collection<String> names() {
                return Functions.builtIn().names();
            }
        };
    }

    /// Their stages have ended, so a failure has no statement left to stop, and goes to the executor's log.
    synchronized void finishInstances() {
        for (FunctionLoader loader : loaders.values()) {
            try {
                loader.finishInstances();
            } catch (SkepException e) {
                System.getLogger(UserFunctions.class.getName()).log(System.Logger.Level.WARNING, e.getMessage());
            }
        }
    }

    private synchronized SqlFunction load(Parcel.Function function, ShippedFiles files) {
        return loaded.computeIfAbsent(
                function,
                _ -> loaders.computeIfAbsent(function.jars(), _ -> FunctionLoader.create(function.className()))
                        .load(new FunctionSource(
                                function.name(),
                                function.className(),
                                files.paths(function.jars()),
                                files.paths(function.libraries()))));
    }
}
