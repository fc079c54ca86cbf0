package dev.skep.spark.application;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/// What a value of `spark.master` names.
final class Masters {
    private static final String STANDALONE = "spark://";
    private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.1");
    private static final int CONNECT_MILLIS = 10_000;

    private Masters() {}

    static boolean isLocal(String master) {
        return master.equals("local") || master.startsWith("local[");
    }

    /// Whether all of the cluster is on this machine, so that the driver need not listen to any other.
    static boolean isOnLoopback(String master) {
        return isLocal(master)
                || (master.startsWith(STANDALONE)
                        && addresses(master).allMatch(address -> LOOPBACK.contains(address.getHost())));
    }

    static void requireSupport(String master, Installation installation) {
        String jar = master.equals("yarn") ? "spark-yarn_" : master.startsWith("k8s://") ? "spark-kubernetes_" : "";
        if (!installation.hasJar(jar)) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "spark.master=" + master + " needs a whole Spark installation, with its " + jar + "*.jar.",
                    "Point SPARK_HOME at one.");
        }
    }

    /// Spark would try for a minute, and then fail without naming the master.
    static void requireReachable(String master) {
        if (master.startsWith(STANDALONE) && addresses(master).noneMatch(Masters::answers)) {
            throw new SkepException(
                    ErrorCode.IO, "No Spark master answers at " + master + ".", "Start it, or correct spark.master.");
        }
    }

    private static Stream<URI> addresses(String master) {
        return Stream.of(master.substring(STANDALONE.length()).split(",", -1)).map(address -> {
            try {
                URI parsed = URI.create(STANDALONE + address.strip());
                if (parsed.getHost() != null && parsed.getPort() >= 0) {
                    return parsed;
                }
            } catch (IllegalArgumentException _) {
                // Refused below, with those that parse but lack a part.
            }
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "spark.master=" + master + " does not give a host and a port.",
                    "Write it as spark://HOST:7077.");
        });
    }

    private static boolean answers(URI address) {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), CONNECT_MILLIS);
            return true;
        } catch (IOException | IllegalArgumentException _) {
            return false;
        }
    }
}
