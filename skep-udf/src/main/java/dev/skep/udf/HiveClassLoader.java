package dev.skep.udf;

import dev.skep.plugin.Plugins;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/// Hive's jars, and the adapter that is compiled against them. They bundle their own releases of libraries that the
/// engine uses too, so they are looked in first.
final class HiveClassLoader extends URLClassLoader {
    static final String CLASS_PATH_PROPERTY = "skep.udf.classpath";

    /// What the two sides pass to each other, or must agree on.
    private static final List<String> SHARED = List.of("java.", "dev.skep.", "org.slf4j.");
    private static final String ADAPTER_PACKAGE = "dev.skep.udf.hive.";

    static {
        registerAsParallelCapable();
    }

    private HiveClassLoader(URL[] urls) {
        super("hive", urls, HiveClassLoader.class.getClassLoader());
    }

    /// Without the property or a launcher there are none, and Hive is taken to be on the program's own class path.
    static List<String> installedJars() {
        String classPath = System.getProperty(CLASS_PATH_PROPERTY, "").strip();
        return classPath.isEmpty()
                ? Plugins.classPath("udf.hive").stream().map(Path::toString).toList()
                : List.of(classPath.split(File.pathSeparator));
    }

    static ClassLoader create(List<String> jars) {
        if (jars.isEmpty()) {
            return HiveClassLoader.class.getClassLoader();
        }
        var loader =
                new HiveClassLoader(Plugins.urls(jars.stream().map(Path::of).toList()));
        loader.addURL(
                HiveClassLoader.class.getProtectionDomain().getCodeSource().getLocation());
        return loader;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean shared = SHARED.stream().anyMatch(name::startsWith) && !name.startsWith(ADAPTER_PACKAGE);
        if (shared || findResource(name.replace('.', '/') + ".class") == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
