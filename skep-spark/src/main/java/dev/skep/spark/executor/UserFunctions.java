package dev.skep.spark.executor;

import dev.skep.function.FunctionLookup;
import dev.skep.function.FunctionSource;
import dev.skep.function.Functions;
import dev.skep.function.SqlFunction;
import dev.skep.session.FunctionLoader;
import dev.skep.spark.wire.Parcel;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// Users' functions on an executor. They stay loaded, and so compiled, for as long as it lives. Thread-safe.
///
/// A loader serves one task at a time, as a container does in Hive, so that it can tell that task's instances that
/// their rows have ended.
final class UserFunctions {
    private record Loader(FunctionLoader loader, Map<Parcel.Function, SqlFunction> loaded) {}

    /// By their jars, so that a jar that has changed is read again.
    private final Map<Parcel.Bundle, Queue<Loader>> idle = new ConcurrentHashMap<>();

    /// The built-in functions, and those that a stage has brought, for one task.
    Loan borrow(Map<String, Parcel.Function> brought, ShippedFiles files) {
        return new Loan(brought, files);
    }

    final class Loan implements FunctionLookup, AutoCloseable {
        private final Map<String, Parcel.Function> brought;
        private final ShippedFiles files;
        private final Map<Parcel.Bundle, Loader> borrowed = new HashMap<>();

        private Loan(Map<String, Parcel.Function> brought, ShippedFiles files) {
            this.brought = brought;
            this.files = files;
        }

        @Override
        public @Nullable SqlFunction find(String name) {
            Parcel.Function function = brought.get(name);
            if (function == null) {
                return Functions.builtIn().find(name);
            }
            Loader own = borrowed.computeIfAbsent(
                    function.jars(),
                    jars -> idleFor(jars).poll() instanceof Loader warm
                            ? warm
                            : new Loader(FunctionLoader.create(function.className()), new HashMap<>()));
            return own.loaded()
                    .computeIfAbsent(
                            function,
                            _ -> own.loader()
                                    .load(new FunctionSource(
                                            function.name(),
                                            function.className(),
                                            files.paths(function.jars()),
                                            files.paths(function.libraries()))));
        }

        @Override
        public Collection<String> names() {
            return Functions.builtIn().names();
        }

        /// Fails if a function does when it is told of the end.
        @Override
        public void close() {
            borrowed.forEach((jars, own) -> {
                own.loader().finishInstances();
                idleFor(jars).add(own);
            });
        }
    }

    private Queue<Loader> idleFor(Parcel.Bundle jars) {
        return idle.computeIfAbsent(jars, _ -> new ConcurrentLinkedQueue<>());
    }
}
