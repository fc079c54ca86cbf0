package dev.skep.udf;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.function.FunctionSource;
import dev.skep.function.Functions;
import dev.skep.function.SqlFunction;
import dev.skep.plugin.Plugins;
import dev.skep.session.FunctionLoader;
import java.io.IOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Loads Hive UDF, GenericUDF, UDAF and UDTF classes for one session.
public final class HiveFunctionLoader implements FunctionLoader {
    /// Hive's classes hold no session's state, and take a second to load.
    private static final Map<List<String>, ClassLoader> HIVE_BY_JARS = new ConcurrentHashMap<>();

    private final Map<List<String>, URLClassLoader> loaders = new HashMap<>();

    private final Queue<Runnable> finishers = new ConcurrentLinkedQueue<>();

    @Override
    public List<String> libraries() {
        return HiveClassLoader.installedJars();
    }

    @Override
    public SqlFunction load(FunctionSource source) {
        String className = source.className();
        List<String> jars = source.jars();
        ClassLoader hive = HIVE_BY_JARS.computeIfAbsent(source.libraries(), HiveClassLoader::create);
        URLClassLoader loader = loaders.computeIfAbsent(
                List.copyOf(jars),
                _ -> new URLClassLoader(Plugins.urls(jars.stream().map(Path::of).toList()), hive));
        if (className.isEmpty() && Functions.builtIn().find(source.name()) instanceof SqlFunction.Scalar builtIn) {
            return new ReflectingFunction(builtIn, loader);
        }
        FunctionAdapter adapter = adapter(hive);
        try {
            return adapter.adapt(source.name(), Class.forName(className, false, loader), finishers::add);
        } catch (ClassNotFoundException e) {
            throw new SkepException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    "Class " + className + " not found"
                            + (jars.isEmpty() ? "." : " in " + String.join(", ", jars) + "."),
                    "Name its jar with ADD JAR or USING JAR.",
                    e);
        } catch (LinkageError e) {
            throw new SkepException(
                    ErrorCode.USER_CODE,
                    "Class " + className + " cannot be loaded: " + e + ".",
                    "Add the jars that it depends on with ADD JAR.",
                    e);
        }
    }

    private static FunctionAdapter adapter(ClassLoader hive) {
        if (!URI.class.getModule().isOpen("java.net", hive.getUnnamedModule())) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "Hive's classes reach into java.net, which this JVM keeps closed.",
                    "Start it with --add-opens=java.base/java.net=ALL-UNNAMED.");
        }
        try {
            Class.forName("org.apache.hadoop.hive.ql.udf.generic.GenericUDF", false, hive);
            return Class.forName("dev.skep.udf.hive.HiveAdapter", true, hive)
                    .asSubclass(FunctionAdapter.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "Hive's functions need Hive's own classes, which were not found.",
                    "Name hive-exec and Hadoop's client jars in the system property "
                            + HiveClassLoader.CLASS_PATH_PROPERTY + ".",
                    e);
        }
    }

    @Override
    public void finishInstances() {
        SkepException first = null;
        for (Runnable finisher = finishers.poll(); finisher != null; finisher = finishers.poll()) {
            try {
                finisher.run();
            } catch (SkepException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    @Override
    public void close() {
        try {
            finishInstances();
        } finally {
            closeJars();
        }
    }

    private void closeJars() {
        for (URLClassLoader loader : loaders.values()) {
            try {
                loader.close();
            } catch (IOException e) {
                throw new SkepException(
                        ErrorCode.IO, "Cannot close a function's jar: " + e.getMessage() + ".", null, e);
            }
        }
    }
}
