package dev.skep.benchmark.engine;

import dev.skep.benchmark.worker.Disk;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A real Spark standalone cluster on loopback: a master and two workers, each a process of its own.
public final class StandaloneCluster implements AutoCloseable {
    /// Two names for one address. Spark puts a speculative attempt only on another host.
    private static final List<String> WORKER_HOSTS = List.of("127.0.0.1", "localhost");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Path home;
    private final String master;
    private final List<Process> daemons = new ArrayList<>();
    private final Thread atExit = new Thread(this::stop);

    /// @param home an empty folder, which becomes the cluster's `SPARK_HOME`
    /// @param classPath Spark's jars
    public StandaloneCluster(Path home, String classPath, int coresPerWorker) throws IOException, InterruptedException {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (String entry : classPath.strip().split(File.pathSeparator, -1)) {
            Files.createSymbolicLink(jars.resolve(Path.of(entry).getFileName()), Path.of(entry));
        }
        // For executors, whatever they run.
        Files.writeString(Files.createDirectories(home.resolve("conf")).resolve("log4j2.properties"), """
                rootLogger = warn, console
                appender.console.type = Console
                appender.console.name = console
                """);
        int port = freePort();
        master = "spark://127.0.0.1:" + port;
        Runtime.getRuntime().addShutdownHook(atExit);
        start("master", "127.0.0.1", "org.apache.spark.deploy.master.Master", "--port", String.valueOf(port));
        awaitLog("master", "I have been elected leader");
        for (String host : WORKER_HOSTS) {
            start(
                    host,
                    host,
                    "org.apache.spark.deploy.worker.Worker",
                    "--cores",
                    String.valueOf(coresPerWorker),
                    "--memory",
                    "8g",
                    "--work-dir",
                    home.resolve("work-" + host).toString(),
                    master);
        }
        for (String host : WORKER_HOSTS) {
            awaitLog(host, "Successfully registered with master");
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void start(String name, String host, String mainClass, String... arguments) throws IOException {
        String javaHome = System.getProperty("java.home");
        var words = new ArrayList<>(List.of(
                Path.of(javaHome, "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + File.separator + "*",
                mainClass,
                "--host",
                host,
                "--webui-port",
                "0"));
        words.addAll(List.of(arguments));
        var daemon = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(name).toFile());
        daemon.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        javaHome,
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        home.resolve("local").toString()));
        daemons.add(daemon.start());
    }

    private Path log(String name) {
        return home.resolve(name + ".log");
    }

    private void awaitLog(String name, String line) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!Files.readString(log(name)).contains(line)) {
            if (System.nanoTime() - deadline > 0 || !daemons.stream().allMatch(Process::isAlive)) {
                close();
                throw new IOException("The Spark cluster did not start: see the logs in " + home);
            }
            Thread.sleep(100);
        }
    }

    public Path home() {
        return home;
    }

    /// The value for `spark.master`.
    public String master() {
        return master;
    }

    /// The executors that the workers are running now.
    public List<ProcessHandle> executors() {
        return daemons.stream()
                .flatMap(Process::children)
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    private void stop() {
        for (Process daemon : daemons.reversed()) {
            List<ProcessHandle> children = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() throws IOException {
        Runtime.getRuntime().removeShutdownHook(atExit);
        stop();
        Disk.empty(home.resolve("jars"));
    }
}
