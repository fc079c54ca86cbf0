package dev.skep.spark.bridge;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// A Spark application, as its driver sees it. Thread-safe once started.
public interface Cluster {
    String IMPLEMENTATION = "dev.skep.spark.rdd.SparkCluster";

    /// The JVM options that Spark's own launcher would give it.
    List<String> jvmOptions();

    /// Called first. After [#stop] it may be called again.
    ///
    /// @param log the file that takes whatever Spark logs in this process
    /// @param local runs the tasks if the master is this process
    void start(Map<String, String> settings, Path log, Engine local);

    /// False once it has been stopped, by anyone.
    boolean isRunning();

    boolean isLocal();

    /// How many tasks to plan for at once.
    int cores();

    boolean hasExecutors();

    /// Has every executor unpack a zip file before its next task, where [TaskHost#folder] finds it by the file's
    /// name. The file must stay until the application stops.
    void ship(Path archive);

    Job submit(Job.Spec spec, Job.Listener listener);

    void stop();
}
