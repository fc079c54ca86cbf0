package dev.skep.session;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.StoredFunction;
import dev.skep.function.FunctionLookup;
import dev.skep.function.FunctionSource;
import dev.skep.function.SqlFunction;
import dev.skep.syntax.SessionStatement.ResourceKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The functions that one session can call. Thread-safe, since tasks look functions up too.
public final class SessionFunctions implements FunctionLookup, AutoCloseable {
    private final Supplier<FunctionLookup> builtIn;
    private final Catalog catalog;
    private final Resources resources;
    private final Access access;
    private final Supplier<String> database;
    private final Map<String, SqlFunction> temporary = new ConcurrentHashMap<>();
    private final Map<StoredFunction, SqlFunction> loaded = new ConcurrentHashMap<>();
    private final Map<SqlFunction, FunctionSource> sources = Collections.synchronizedMap(new IdentityHashMap<>());
    private @Nullable FunctionLoader loader;

    SessionFunctions(
            Supplier<FunctionLookup> builtIn,
            Catalog catalog,
            Resources resources,
            Access access,
            Supplier<String> database) {
        this.builtIn = builtIn;
        this.catalog = catalog;
        this.resources = resources;
        this.access = access;
        this.database = database;
    }

    @Override
    public @Nullable SqlFunction find(String name) {
        access.checkFunction(name);
        SqlFunction function = temporary.get(name);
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
        var all = new ArrayList<>(jars);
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
