package dev.skep.server;

import dev.skep.Warehouse;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.metastore.service.MetastoreService;
import dev.skep.server.console.Console;
import dev.skep.server.hive.HiveService;
import dev.skep.server.security.ConfinedStorage;
import dev.skep.server.security.Reach;
import dev.skep.server.security.Tls;
import dev.skep.server.security.Users;
import dev.skep.server.session.Limits;
import dev.skep.server.session.Sessions;
import dev.skep.server.transport.Gate;
import dev.skep.server.transport.HttpListener;
import dev.skep.server.transport.Pages;
import dev.skep.server.transport.Service;
import dev.skep.server.transport.SocketListener;
import dev.skep.setting.SkepSettings;
import dev.skep.storage.Storage;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import org.apache.thrift.TProcessor;
import org.jspecify.annotations.Nullable;

/// A warehouse and the ports that serve it.
final class Server implements AutoCloseable {
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(500);
    private static final Duration DRAIN_PAUSE = Duration.ofMillis(300);

    private interface Binder<T> {
        T bind() throws IOException;
    }

    private final ServerOptions options;
    private final Duration drainTimeout;
    /// In the order of opening.
    private final List<Runnable> closers = new ArrayList<>();

    private final List<SocketListener> sockets = new CopyOnWriteArrayList<>();
    private final Warehouse warehouse;
    private final Sessions sessions;
    private final SocketListener binary;
    private final HttpListener http;
    private final @Nullable SocketListener metastore;

    /// Returns once every port is ready.
    Server(ServerOptions options) {
        options.validate();
        this.options = options;
        drainTimeout = options.drainTimeout();
        Users users = options.users == null ? null : new Users(options.users);
        SSLContext tls = options.keystore == null
                ? null
                : Tls.context(options.keystore, options.keystorePassword, options.clientCertificates);
        var settings = new HashMap<>(options.settings);
        settings.putIfAbsent(SkepSettings.CATALOG.key(), options.warehouse.catalog);
        String location = options.warehouse.location;
        var reach = new Reach(location, options.allowedPaths, options.secrets());
        warehouse = Warehouse.open(location, settings, unconfined -> new ConfinedStorage(unconfined, reach));
        Storage storage = warehouse.storage();
        closers.add(warehouse::close);
        sessions = new Sessions(
                warehouse,
                new Limits(options.maxSessions, options.maxRunning, options.maxQueued, options.idleTimeout()),
                options.allowPrograms);
        closers.add(sessions::close);
        try {
            Service hive = HiveService.of(sessions);
            binary = listen(gate(options.port, tls, false, users), hive);
            metastore = options.metastorePort == null ? null : listenAsMetastore(options.metastorePort, tls, storage);
            Gate web = gate(options.httpPort(), tls, false, users);
            Pages pages = new Console(
                    sessions,
                    Path.of(settings.getOrDefault(
                            SkepSettings.SPILL_DIRECTORY.key(), SkepSettings.SPILL_DIRECTORY.defaultText())),
                    options.maxResultBytes());
            http = bind(
                    web,
                    () -> new HttpListener(web, hive, pages, this::isHealthy, () -> Metrics.of(sessions, sockets)));
            closers.add(http::close);
            // The catalog opens in the background, and a fault in it should stop the start.
            warehouse.catalog();
            startSweeping();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Gate gate(int port, @Nullable SSLContext tls, boolean needsCertificate, @Nullable Users users) {
        return new Gate(
                new InetSocketAddress(options.host, port),
                tls,
                needsCertificate,
                users,
                options.maxConnections(),
                options.maxMessageBytes(),
                options.idleTimeout());
    }

    private SocketListener listenAsMetastore(int port, @Nullable SSLContext tls, Storage storage) {
        boolean certified = options.clientCertificates != null;
        TProcessor processor = MetastoreService.processor(warehouse, storage);
        return listen(
                gate(port, certified ? tls : null, certified, null), _ -> new Service.Connection(processor, () -> {}));
    }

    private SocketListener listen(Gate gate, Service service) {
        SocketListener listener = bind(gate, () -> new SocketListener(gate, service));
        sockets.add(listener);
        closers.add(listener::close);
        return listener;
    }

    private static <T> T bind(Gate gate, Binder<T> binder) {
        try {
            return binder.bind();
        } catch (IOException e) {
            throw new SkepException(
                    ErrorCode.IO,
                    "Cannot listen on port " + gate.address().getPort() + ": " + e.getMessage() + ".",
                    "Choose another with --port, --http-port or --metastore-port.",
                    e);
        }
    }

    private void startSweeping() {
        ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("skep-sweeper").daemon().factory());
        closers.add(sweeper::close);
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, 0, SWEEP_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void sweep() {
        sockets.forEach(SocketListener::sweep);
        try {
            sessions.closeIdle();
        } catch (SkepException _) {
            // The session is gone, and its temporary files are in the journal for recovery. Sweeping must go on.
        }
    }

    private boolean isHealthy() {
        try {
            return !sessions.isDraining()
                    && !warehouse.catalog().databaseNames().isEmpty();
        } catch (SkepException _) {
            return false;
        }
    }

    Warehouse warehouse() {
        return warehouse;
    }

    int port() {
        return binary.port();
    }

    int httpPort() {
        return http.port();
    }

    @Nullable
    Integer metastorePort() {
        return metastore == null ? null : metastore.port();
    }

    /// The line that says that the server is ready, and where.
    String announcement() {
        String address = options.host.getHostAddress();
        String host = options.host instanceof Inet6Address ? "[" + address + "]" : address;
        boolean secure = options.keystore != null;
        return "Skep is ready: jdbc:hive2://" + host + ":" + port() + "/default" + (secure ? ";ssl=true" : "")
                + (secure ? " https://" : " http://") + host + ":" + httpPort() + "/cliservice"
                + (metastore == null ? "" : " thrift://" + host + ":" + metastore.port())
                + "\nThe console is at " + (secure ? "https://" : "http://")
                + (address.equals("127.0.0.1") || options.host.isAnyLocalAddress() ? "localhost" : host) + ":"
                + httpPort() + "/";
    }

    /// Takes no more work, and waits a while for what has begun to finish and be fetched.
    void drain() {
        sessions.drain();
        sockets.forEach(SocketListener::stopAccepting);
        long start = System.nanoTime();
        while (sessions.isBusy() && Duration.ofNanos(System.nanoTime() - start).compareTo(drainTimeout) < 0) {
            LockSupport.parkNanos(DRAIN_PAUSE.toNanos());
        }
        // Clients ask once more for a result's end, and then close it.
        LockSupport.parkNanos(DRAIN_PAUSE.toNanos());
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.removeLast().run();
        }
    }
}
