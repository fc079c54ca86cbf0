package dev.skep.spark.application;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.plugin.Plugins;
import dev.skep.spark.bridge.Cluster;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Spark's jars and configuration on this machine.
///
/// @param home null if the jars came from Maven
record Installation(@Nullable Path home, List<Path> jars) {
    private static final String CLASS_PATH_PROPERTY = "skep.spark.classpath";
    /// The bridge uses Spark's shuffle below its stable API, as Spark SQL does, so other releases may not link.
    private static final String RELEASE = "4.3";

    static Installation find(Map<String, String> settings) {
        String home = settings.getOrDefault("spark.home", System.getenv("SPARK_HOME"));
        if (home != null && !home.isBlank()) {
            return at(Path.of(home).toAbsolutePath());
        }
        String named = System.getProperty(CLASS_PATH_PROPERTY, "").strip();
        List<Path> jars = named.isEmpty()
                ? Plugins.classPath("spark-bridge.spark")
                : Stream.of(named.split(File.pathSeparator)).map(Path::of).toList();
        if (jars.isEmpty()) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "Spark's jars were not found.",
                    "Point SPARK_HOME or spark.home at Spark " + RELEASE + ", or list them in the system property "
                            + CLASS_PATH_PROPERTY + ".");
        }
        return new Installation(null, jars);
    }

    private static Installation at(Path home) {
        File[] files = home.resolve("jars").toFile().listFiles((_, name) -> name.endsWith(".jar"));
        List<Path> jars = files == null
                ? List.of()
                : Stream.of(files).map(File::toPath).sorted().toList();
        String core = jars.stream()
                .map(jar -> jar.getFileName().toString())
                .filter(name -> name.startsWith("spark-core_"))
                .findFirst()
                .orElse("no spark-core jar");
        if (!core.startsWith("spark-core_2.13-" + RELEASE + ".")) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "Skep needs Spark " + RELEASE + ", but " + home.resolve("jars") + " has " + core + ".",
                    "Point SPARK_HOME at that release, or unset it to have Skep fetch its own.");
        }
        return new Installation(home, jars);
    }

    /// As `spark-submit` would make it, with the bridge.
    List<Path> classPath() {
        var classPath = new ArrayList<Path>();
        Stream.of(confFolder(), folderIn("HADOOP_CONF_DIR"), folderIn("YARN_CONF_DIR"))
                .filter(folder -> folder != null && Files.isDirectory(folder))
                .forEach(classPath::add);
        classPath.addAll(jars);
        classPath.add(ClassPaths.homeOf(Cluster.class));
        return classPath;
    }

    boolean hasJar(String prefix) {
        return jars.stream().anyMatch(jar -> jar.getFileName().toString().startsWith(prefix));
    }

    /// What `spark-defaults.conf` says.
    Map<String, String> defaults() {
        var defaults = new HashMap<String, String>();
        Path folder = confFolder();
        Path file = folder == null ? null : folder.resolve("spark-defaults.conf");
        if (file != null && Files.exists(file)) {
            var properties = new Properties();
            try (Reader in = Files.newBufferedReader(file)) {
                properties.load(in);
            } catch (IOException | IllegalArgumentException e) {
                throw new SkepException(ErrorCode.IO, "Cannot read " + file + ": " + e.getMessage() + ".", null, e);
            }
            properties
                    .stringPropertyNames()
                    .forEach(
                            key -> defaults.put(key, properties.getProperty(key).strip()));
        }
        return defaults;
    }

    private @Nullable Path confFolder() {
        Path named = folderIn("SPARK_CONF_DIR");
        return named != null || home == null ? named : home.resolve("conf");
    }

    private static @Nullable Path folderIn(String variable) {
        String value = System.getenv(variable);
        return value == null || value.isBlank() ? null : Path.of(value);
    }
}
