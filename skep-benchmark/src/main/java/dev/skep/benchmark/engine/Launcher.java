package dev.skep.benchmark.engine;

import dev.skep.benchmark.worker.Disk;
import dev.skep.benchmark.worker.JdbcClient;
import dev.skep.benchmark.worker.Job;
import dev.skep.benchmark.worker.Measurements;
import dev.skep.benchmark.worker.Task;
import dev.skep.benchmark.worker.Worker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Starts each engine in a JVM of its own, with the class path and flags that suit it.
public final class Launcher {
    private static final String PEER_FLAGS = "-Xmx6g --enable-native-access=ALL-UNNAMED"
            + " --sun-misc-unsafe-memory-access=allow --add-modules=jdk.incubator.vector";
    private static final String TRINO_FLAGS = " -XX:+UseG1GC -XX:G1HeapRegionSize=32M -XX:ReservedCodeCacheSize=512M"
            + " -Djdk.attach.allowAttachSelf=true -XX:+EnableDynamicAgentLoading";
    private static final String SPARK_FLAGS = Stream.of(
                    "java.lang",
                    "java.lang.invoke",
                    "java.lang.reflect",
                    "java.io",
                    "java.net",
                    "java.nio",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "jdk.internal.ref",
                    "sun.nio.ch",
                    "sun.nio.cs",
                    "sun.util.calendar")
            .map(opened -> " --add-opens=java.base/" + opened + "=ALL-UNNAMED")
            .reduce(" -XX:+UseParallelGC -Dio.netty.tryReflectionSetAccessible=true", String::concat);

    /// A running HiveServer2 that sees this machine's files, and the class path of its JDBC driver.
    public record HiveServer(String url, String classPath) {}

    private record Jvm(String flags, String classPath, String clientClass, String clientArgument) {}

    private final Path root;
    private final @Nullable HiveServer hive;
    private final boolean once;
    private final Set<Engine> built = EnumSet.noneOf(Engine.class);

    /// @param root the checkout of Skep
    /// @param once as in [Job]
    public Launcher(Path root, @Nullable HiveServer hive, boolean once) {
        this.once = once;
        this.root = root;
        this.hive = hive;
    }

    public Command skep(Path home) {
        return new Command(home, List.of(root.resolve("skep").toString()));
    }

    /// One of the benchmark's own classes, run as a program that embeds Skep.
    public Command withSkep(Path home, String mainClass) throws IOException, InterruptedException {
        Jvm jvm = skepJvm(home, "");
        return java(home, jvm).with("-cp", jvm.classPath(), mainClass);
    }

    private static Command java(Path home, Jvm jvm) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Command(home, List.of(java)).with(jvm.flags().split(" "));
    }

    private Jvm skepJvm(Path home, String url) throws IOException, InterruptedException {
        return jdbc(
                skep(home).with("jvm-options", "--cached").output(),
                skep(home).with("classpath").output(),
                url);
    }

    /// The jars of Spark SQL and of its client, for a cluster's executors.
    public String sparkClassPath(Path home) throws IOException, InterruptedException {
        return jvm(Contender.of(Engine.SPARK), home).classPath();
    }

    /// Runs a fresh process of `contender`, which keeps its state and its log in `home`.
    public Measurements run(Contender contender, Path home, List<Task> tasks) throws IOException, InterruptedException {
        Jvm jvm = jvm(contender, Files.createDirectories(home));
        Path job = home.resolve("job");
        Path measurements = home.resolve("measurements");
        Disk.write(job, new Job(jvm.clientClass(), jvm.clientArgument(), contender.setUp(), tasks, once));
        java(home, jvm)
                .with(contender.jvmFlags().toArray(String[]::new))
                .with("-Duser.timezone=UTC", "-cp", jvm.classPath(), Worker.class.getName())
                .with(job.toString(), measurements.toString())
                .run();
        Measurements measured = Disk.read(measurements, Measurements.class);
        // The worker holds only Hive's driver, not its server.
        return contender.engine() == Engine.HIVE ? new Measurements(measured.outcomes(), 0) : measured;
    }

    private Jvm jvm(Contender contender, Path home) throws IOException, InterruptedException {
        Engine engine = contender.engine();
        return switch (engine) {
            case SKEP -> skepJvm(home, "jdbc:skep:" + home.resolve("warehouse") + "?" + contender.urlSettings());
            case DUCKDB -> peer(engine, PEER_FLAGS, "DuckDbClient", home);
            case TRINO -> peer(engine, PEER_FLAGS + TRINO_FLAGS, "TrinoClient", home);
            case SPARK -> peer(engine, PEER_FLAGS + SPARK_FLAGS, "SparkClient", home);
            case HIVE -> {
                if (hive == null) {
                    throw new IOException("This suite reaches Hive through --hive-url and --hive-classpath.");
                }
                yield jdbc(PEER_FLAGS, hive.classPath(), hive.url());
            }
        };
    }

    private Jvm jdbc(String flags, String driverClassPath, String url) {
        Path worker = root.resolve("skep-benchmark/target/skep-benchmark.jar");
        return new Jvm(flags, driverClassPath + File.pathSeparator + worker, JdbcClient.class.getName(), url);
    }

    private Jvm peer(Engine engine, String flags, String client, Path home) throws IOException, InterruptedException {
        String module = "skep-peer-" + engine;
        if (built.add(engine)) {
            String pom = root.resolve("pom.xml").toString();
            new Command(home, List.of("mvn", "-B", "-q", "-f", pom, "-Ppeers", "-Dmaven.test.skip"))
                    .with("--also-make", "--projects", ":" + module, "package")
                    .run();
        }
        Path target = root.resolve("skep-benchmark/peers/" + engine + "/target");
        String classPath =
                target.resolve(module + ".jar") + File.pathSeparator + Files.readString(target.resolve("classpath"));
        return new Jvm(flags, classPath, "dev.skep.benchmark." + engine + "." + client, home.toString());
    }
}
