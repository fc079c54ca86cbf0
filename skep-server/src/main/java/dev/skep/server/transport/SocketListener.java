package dev.skep.server.transport;

import dev.skep.server.security.Users.User;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLSocket;
import org.apache.thrift.TException;

/// Thrift over TCP, with a thread for each client. The first byte tells SASL from bare calls, so one port takes both.
public final class SocketListener implements AutoCloseable {
    private static final Duration HANDSHAKE = Duration.ofSeconds(30);
    private static final int BARE_CALL = 0x80;

    private final Gate gate;
    private final Service service;
    private final ServerSocket listener = new ServerSocket();
    /// When to hang up on each client, by `System.nanoTime`. A socket's own time-out would miss one that trickles
    /// its handshake.
    private final Map<Socket, Long> deadlines = new ConcurrentHashMap<>();

    private final Map<Caller, Service.Connection> calling = new ConcurrentHashMap<>();
    private final LongAdder refused = new LongAdder();

    public SocketListener(Gate gate, Service service) throws IOException {
        this.gate = gate;
        this.service = service;
        listener.setReuseAddress(true);
        listener.bind(gate.address(), gate.maxConnections());
        Thread.ofPlatform().name("skep-accept-" + port()).daemon().start(this::acceptAll);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int connections() {
        return deadlines.size();
    }

    /// How many clients were turned away before their first call.
    public long refused() {
        return refused.sum();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                if (deadlines.size() >= gate.maxConnections()) {
                    refused.increment();
                    socket.close();
                } else {
                    deadlines.put(socket, System.nanoTime() + HANDSHAKE.toNanos());
                    Thread.ofPlatform().name("skep-client").daemon().start(() -> serve(socket));
                }
            } catch (IOException _) {
                // Closed, or out of file descriptors until some client leaves.
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            }
        }
    }

    private void serve(Socket plain) {
        Service.Connection connection = null;
        try (plain;
                Socket socket = secure(plain)) {
            var in = new Caller(socket);
            int first = in.peek();
            boolean sasl = first == SaslPlain.START;
            if (!sasl && (first != BARE_CALL || gate.users() != null)) {
                return;
            }
            User user = sasl ? SaslPlain.accept(in, socket.getOutputStream(), gate.users()) : null;
            connection = service.connect(user);
            var wire = new Wire(in, socket.getOutputStream(), sasl, gate.maxMessageBytes());
            while (true) {
                deadlines.put(plain, System.nanoTime() + gate.idle().toNanos());
                if (in.peek() < 0) {
                    return;
                }
                // A call may run a statement to its end.
                deadlines.put(plain, System.nanoTime() + Duration.ofDays(1).toNanos());
                in.setReadTimeout(HANDSHAKE);
                calling.put(in, connection);
                try {
                    wire.answer(connection.processor());
                } finally {
                    calling.remove(in);
                }
                in.setReadTimeout(Duration.ZERO);
            }
        } catch (IOException | TException | RuntimeException _) {
            // The client has gone, or does not speak the protocol. There is nobody to tell.
        } finally {
            deadlines.remove(plain);
            if (connection == null) {
                refused.increment();
            } else {
                connection.onDisconnect().run();
            }
        }
    }

    private Socket secure(Socket plain) throws IOException {
        plain.setTcpNoDelay(true);
        plain.setKeepAlive(true);
        if (gate.tls() == null) {
            return plain;
        }
        var socket = (SSLSocket) gate.tls().getSocketFactory().createSocket(plain, null, true);
        socket.setNeedClientAuth(gate.needsClientCertificate());
        return socket;
    }

    /// Hangs up on the clients whose time has run out, and stops the work of those that have left during a call.
    public void sweep() {
        calling.forEach((caller, connection) -> {
            if (caller.hasHungUp() && calling.remove(caller) != null) {
                Thread.ofPlatform().name("skep-hang-up").daemon().start(connection.onDisconnect());
            }
        });
        deadlines.forEach((socket, deadline) -> {
            if (System.nanoTime() - deadline > 0) {
                closeQuietly(socket);
            }
        });
    }

    public void stopAccepting() {
        closeQuietly(listener);
    }

    @Override
    public void close() {
        stopAccepting();
        deadlines.keySet().forEach(SocketListener::closeQuietly);
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException _) {
            // Its descriptor is freed all the same.
        }
    }
}
