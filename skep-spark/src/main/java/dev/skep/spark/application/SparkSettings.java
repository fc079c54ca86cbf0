package dev.skep.spark.application;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.setting.Settings;
import dev.skep.spark.bridge.Cluster;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// An application's settings: the session's, over those of `spark-defaults.conf`, over Skep's own choices.
final class SparkSettings {
    static final String MASTER = "spark.master";

    private static final String JAVA_OPTIONS = "spark.executor.defaultJavaOptions";
    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("spark.app.name", "Skep"),
            // It would show the settings, to anyone who can reach the port.
            Map.entry("spark.ui.enabled", "false"),
            Map.entry("spark.ui.showConsoleProgress", "false"),
            Map.entry("spark.log.level", "WARN"),
            // The engine has half of an executor's heap, and Spark needs memory only to order a task's blocks.
            Map.entry("spark.memory.fraction", "0.25"),
            Map.entry("spark.buffer.pageSize", "1m"),
            // One file for a task's blocks, rather than one for each partition first.
            Map.entry("spark.shuffle.sort.bypassMergeThreshold", "0"),
            // A report that carries a broadcast would otherwise take a detour through the block manager.
            Map.entry("spark.task.maxDirectResultSize", "32m"),
            // The first statement is cut up for the cores that there are by then.
            Map.entry("spark.scheduler.minRegisteredResourcesRatio", "0.8"),
            // File names are UTF-8, whatever the locale of a bare server.
            Map.entry("spark.executorEnv.LC_ALL", "C.UTF-8"));

    private SparkSettings() {}

    /// Those of a session's settings that an application depends on. Spark SQL's mean nothing to it.
    static Map<String, String> of(Settings settings) {
        var own = new TreeMap<String, String>();
        settings.values().forEach((key, value) -> {
            if (key.startsWith("spark.") && !key.startsWith("spark.sql.")) {
                own.put(key, value.strip());
            }
        });
        return own;
    }

    static Map<String, String> complete(Map<String, String> own, Installation installation) {
        var all = new HashMap<>(DEFAULTS);
        all.putAll(installation.defaults());
        all.putAll(own);
        String master = all.get(MASTER);
        if (master == null) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "skep.engine is spark, but spark.master is not set.",
                    "Name the cluster, as in SET spark.master=spark://HOST:7077; or use local[*] to try it out.");
        }
        refuseUnsupported(all);
        Masters.requireSupport(master, installation);
        if (Masters.isOnLoopback(master)) {
            all.putIfAbsent("spark.driver.host", "127.0.0.1");
        }
        if (!Masters.isLocal(master)) {
            all.merge(
                    "spark.jars",
                    ClassPaths.homeOf(Cluster.class).toUri().toString(),
                    (theirs, ours) -> theirs + "," + ours);
            all.put(JAVA_OPTIONS, javaOptions(all));
        }
        return all;
    }

    /// Old files' timestamps are read in the JVM's time zone, so an executor's must be the driver's.
    private static String javaOptions(Map<String, String> all) {
        String theirs = all.getOrDefault(JAVA_OPTIONS, "");
        boolean hasCollector = COLLECTOR
                .matcher(theirs + " " + all.getOrDefault("spark.executor.extraJavaOptions", ""))
                .find();
        return "-Duser.timezone=" + ZoneId.systemDefault().getId() + (hasCollector ? " " : " -XX:+UseParallelGC ")
                + theirs;
    }

    /// These are the work of `spark-submit`, which would otherwise be left undone in silence.
    private static void refuseUnsupported(Map<String, String> all) {
        if (!all.getOrDefault("spark.submit.deployMode", "client").equals("client")) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "spark.submit.deployMode=" + all.get("spark.submit.deployMode") + " is not supported.",
                    "Skep's own process is the driver: set it to client.");
        }
        if (!all.getOrDefault("spark.jars.packages", "").isBlank()) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "spark.jars.packages is not supported.",
                    "Set it to nothing, and name functions' jars with ADD JAR, or Spark's plug-ins with spark.jars.");
        }
    }
}
