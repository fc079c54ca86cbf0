package dev.skep.session;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.StoredFunction;
import dev.skep.function.FunctionLookup;
import dev.skep.function.FunctionSource;
import dev.skep.function.SqlFunction;
import dev.skep.syntax.SessionStatement.ResourceKind;
import dev.skep.vector.Batch;
import dev.skep.vector.BatchStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The functions that one session can call. Thread-safe, since tasks look functions up too.
public final class SessionFunctions implements FunctionLookup, AutoCloseable {
    private static final Set<String> REFLECTING = Set.of("reflect", "java_method");

    private record Reflecting(String name, List<String> jars) {}

    private final Supplier<FunctionLookup> builtIn;
    private final Catalog catalog;
    private final Resources resources;
    private final LocalCopies localCopies;
    private final Access access;
    private final Supplier<String> database;
    private final Map<String, SqlFunction> temporary = new ConcurrentHashMap<>();
    private final Map<StoredFunction, SqlFunction> loaded = new ConcurrentHashMap<>();
    private final Map<SqlFunction, FunctionSource> sources = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Reflecting, SqlFunction> reflecting = new ConcurrentHashMap<>();
    private @Nullable FunctionLoader loader;
    private int runningPlans;

    SessionFunctions(
            Supplier<FunctionLookup> builtIn,
            Catalog catalog,
            Resources resources,
            LocalCopies localCopies,
            Access access,
            Supplier<String> database) {
        this.builtIn = builtIn;
        this.catalog = catalog;
        this.resources = resources;
        this.localCopies = localCopies;
        this.access = access;
        this.database = database;
    }

    @Override
    public @Nullable SqlFunction find(String name) {
        access.checkFunction(name);
        SqlFunction function = temporary.get(name);
        if (function == null
                && REFLECTING.contains(name)
                && !resources.list(ResourceKind.JAR).isEmpty()) {
            return reflecting.computeIfAbsent(
                    new Reflecting(name, resources.list(ResourceKind.JAR)), _ -> load(name, "", List.of()));
        }
        if (function == null) {
            function = builtIn.get().find(name);
        }
        if (function != null) {
            return function;
        }
        StoredFunction stored = findStored(name);
        return stored == null
                ? null
                : loaded.computeIfAbsent(stored, _ -> load(fullName(stored), stored.className(), stored.jars()));
    }

    /// The catalog's function of this name, in the current database unless the name has another.
    public @Nullable StoredFunction findStored(String name) {
        String wanted = name.contains(".") ? name : database.get() + "." + name;
        return catalog.functions().stream()
                .filter(stored -> fullName(stored).equals(wanted))
                .findFirst()
                .orElse(null);
    }

    @Override
    public Collection<String> names() {
        var names = new TreeSet<>(builtIn.get().names());
        names.addAll(temporary.keySet());
        catalog.functions().forEach(stored -> names.add(fullName(stored)));
        return names;
    }

    public boolean isBuiltIn(String name) {
        return builtIn.get().find(name) != null;
    }

    public boolean isTemporary(String name) {
        return temporary.containsKey(name);
    }

    public void addTemporary(String name, SqlFunction function) {
        temporary.put(name, function);
    }

    /// Answers whether there was one.
    public boolean dropTemporary(String name) {
        return temporary.remove(name) != null;
    }

    /// Loads a user's class from `jars` and those that the session has added.
    public synchronized SqlFunction load(String name, String className, List<String> jars) {
        if (loader == null) {
            loader = FunctionLoader.create(className);
        }
        var all = new ArrayList<>(jars.stream().map(localCopies::of).toList());
        all.addAll(resources.list(ResourceKind.JAR));
        var source = new FunctionSource(name, className, all, loader.libraries());
        SqlFunction function = loader.load(source);
        sources.put(function, source);
        return function;
    }

    @Override
    public @Nullable FunctionSource sourceOf(String name) {
        return sources.get(find(name));
    }

    /// Starts a plan. When the last that is running closes, users' functions are told that their rows have ended:
    /// for a write that is before its commit, which their failure therefore stops.
    public BatchStream during(Supplier<BatchStream> plan) {
        countPlans(1);
        BatchStream rows;
        try {
            rows = plan.get();
        } catch (RuntimeException | Error e) {
            countPlans(-1);
            throw e;
        }
        var open = new AtomicBoolean(true);
        return new BatchStream() {
            @Override
            public @Nullable Batch next() {
                return rows.next();
            }

            @Override
            public void close() {
                try {
                    rows.close();
                } finally {
                    if (open.getAndSet(false)) {
                        countPlans(-1);
                    }
                }
            }
        };
    }

    private synchronized void countPlans(int change) {
        runningPlans += change;
        if (runningPlans == 0 && loader != null) {
            loader.finishInstances();
        }
    }

    private static String fullName(StoredFunction stored) {
        return stored.database() + "." + stored.name();
    }

    @Override
    public synchronized void close() {
        if (loader != null) {
            loader.close();
        }
    }
}
