package dev.skep.server;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.setting.Setting;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The options of `skep serve`.
final class ServerOptions {
    private static final int MAX_PORT = 65_535;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Option(names = "--host", description = "The address to listen on. Default: loopback.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Option(names = "--port", description = "HiveServer2's binary protocol; 0 for any that is free. Default: 10000.")
    int port = 10_000;

    @Option(
            names = "--http-port",
            paramLabel = "<port>",
            description = "The same over HTTP, /health and /metrics. Default: the next port.")
    @Nullable
    Integer httpPort;

    @Option(
            names = "--metastore-port",
            paramLabel = "<port>",
            description = "Also serve as a Hive Metastore, whose usual port is 9083.")
    @Nullable
    Integer metastorePort;

    @Option(names = "--hiveconf", paramLabel = "KEY=VALUE", description = "A setting that every session starts with.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--users", paramLabel = "FILE", description = "Ask for passwords: lines from `skep password`.")
    @Nullable
    Path users;

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "Use TLS, with this PKCS #12 key. Its password is in $SKEP_KEYSTORE_PASSWORD.")
    @Nullable
    Path keystore;

    String keystorePassword = Objects.requireNonNullElse(System.getenv("SKEP_KEYSTORE_PASSWORD"), "");

    @Option(
            names = "--client-certificates",
            paramLabel = "FILE",
            description = "The metastore port uses TLS, and takes only clients that these PEM certificates vouch for.")
    @Nullable
    Path clientCertificates;

    @Option(
            names = "--allow-path",
            paramLabel = "DIR",
            description = "A folder or URL that clients may use besides the warehouse.")
    List<String> allowedPaths = new ArrayList<>();

    @Option(
            names = "--allow-programs",
            description = "Let clients who can write run programs, load jars and read the environment.")
    boolean allowPrograms;

    @Option(names = "--max-sessions", paramLabel = "N", description = "Default: 500.")
    int maxSessions = 500;

    @Option(names = "--max-running", paramLabel = "N", description = "Statements at once. Default: four for each core.")
    int maxRunning = 4 * Runtime.getRuntime().availableProcessors();

    @Option(names = "--max-queued", paramLabel = "N", description = "Statements that wait for those. Default: 1000.")
    int maxQueued = 1000;

    @Option(names = "--max-message", paramLabel = "SIZE", description = "The largest call. Default: 16MB.")
    String maxMessage = "16MB";

    @Option(
            names = "--max-result",
            paramLabel = "SIZE",
            description = "The rows that the console keeps of a run. Default: 1GB.")
    String maxResult = "1GB";

    @Option(names = "--idle-timeout", paramLabel = "TIME", description = "Of sessions and connections. Default: 4h.")
    String idleTimeout = "4h";

    @Option(names = "--drain-timeout", paramLabel = "TIME", description = "How long SIGTERM waits. Default: 30s.")
    String drainTimeout = "30s";

    int httpPort() {
        return httpPort != null ? httpPort : port == 0 ? 0 : port + 1;
    }

    /// For each port. There is room for clients beyond the last session, so that they can be told of that limit.
    int maxConnections() {
        return (int) Math.min(Integer.MAX_VALUE, 2L * maxSessions + 16);
    }

    int maxMessageBytes() {
        return Math.clamp(Setting.bytes("--max-message", "").parse(maxMessage), 1024, 1 << 30);
    }

    long maxResultBytes() {
        return Setting.bytes("--max-result", "").parse(maxResult);
    }

    Duration idleTimeout() {
        return Setting.duration("--idle-timeout", "").parse(idleTimeout);
    }

    Duration drainTimeout() {
        return Setting.duration("--drain-timeout", "").parse(drainTimeout);
    }

    /// The files that say who may connect.
    List<Path> secrets() {
        return Stream.of(users, keystore, clientCertificates)
                .filter(Objects::nonNull)
                .toList();
    }

    /// Refuses whatever would be unsafe, before anything listens.
    void validate() {
        require(
                maxSessions > 0
                        && maxRunning > 0
                        && maxQueued > 0
                        && idleTimeout().isPositive(),
                "--max-sessions, --max-running, --max-queued and --idle-timeout must be more than zero.");
        require(
                Stream.of(port, httpPort(), Objects.requireNonNullElse(metastorePort, 0))
                        .allMatch(each -> each >= 0 && each <= MAX_PORT),
                "A port must be from 0 to " + MAX_PORT + ".");
        require(clientCertificates == null || keystore != null, "--client-certificates needs --keystore.");
        if (!host.isLoopbackAddress()) {
            String exposed = "Other machines can reach " + host.getHostAddress() + ", so ";
            require(
                    users != null && keystore != null,
                    exposed + "the server needs passwords (--users) and TLS (--keystore).");
            require(
                    metastorePort == null || clientCertificates != null,
                    exposed + "the metastore port, which has no passwords, needs --client-certificates.");
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new SkepException(ErrorCode.INVALID_SETTING, problem);
        }
    }
}
