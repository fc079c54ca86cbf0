package dev.skep.spark.bridge;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/// The far side of the bridge: Spark on the driver, and the engine on an executor. It sees its own jars, the JDK and
/// this package, and nothing else of the side that made it.
public final class BridgeClassLoader extends URLClassLoader {
    private static final String SHARED = BridgeClassLoader.class.getPackageName() + ".";

    static {
        registerAsParallelCapable();
    }

    public BridgeClassLoader(String name, List<Path> classPath) {
        super(name, classPath.stream().map(BridgeClassLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// A new instance of one of this side's classes.
    public <T> T create(String className, Class<T> type) {
        try {
            return loadClass(className).asSubclass(type).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(className + " cannot be made", e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith(SHARED)
                ? BridgeClassLoader.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }
}
