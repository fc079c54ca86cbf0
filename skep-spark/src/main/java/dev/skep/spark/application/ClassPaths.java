package dev.skep.spark.application;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/// Finds the files that this process's classes came from.
final class ClassPaths {
    private ClassPaths() {}

    static Path homeOf(Class<?> type) {
        return path(type.getProtectionDomain().getCodeSource().getLocation());
    }

    /// All that this module can see, in the order in which it is searched. So a program that embeds Skep has its
    /// own classes on the executors too.
    static List<Path> ofEngine() {
        ClassLoader own = ClassPaths.class.getClassLoader();
        var entries = new ArrayList<Path>();
        for (ClassLoader loader = own; loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader listed) {
                entries.addAll(
                        0, Stream.of(listed.getURLs()).map(ClassPaths::path).toList());
            } else if (loader.equals(ClassLoader.getSystemClassLoader())) {
                entries.addAll(
                        0,
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry -> !entry.isEmpty())
                                .map(Path::of)
                                .toList());
            }
        }
        entries.addAll(withManifests(own));
        return entries.stream()
                .filter(Files::exists)
                .map(ClassPaths::real)
                .distinct()
                .toList();
    }

    /// This finds the jars that are named only by another's manifest.
    private static List<Path> withManifests(ClassLoader loader) {
        var jars = new ArrayList<Path>();
        try {
            for (URL manifest : Collections.list(loader.getResources("META-INF/MANIFEST.MF"))) {
                if (manifest.openConnection() instanceof JarURLConnection jar) {
                    jars.add(path(jar.getJarFileURL()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return jars;
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path path(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(url.toString(), e);
        }
    }
}
