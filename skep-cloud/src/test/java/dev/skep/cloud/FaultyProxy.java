package dev.skep.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Stands on loopback between a client and an HTTP server, and spoils the requests that it is told to.
final class FaultyProxy implements AutoCloseable {
    enum Fault {
        NONE,
        /// The server never sees the request.
        BUSY,
        /// The server acts on the request, and its answer is lost.
        NO_ANSWER,
        /// The answer stops before its last byte.
        CUT_SHORT
    }

    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

    private final int target;
    private final ServerSocket listener;
    /// Is given each request's first line.
    private volatile Function<String, Fault> choice = _ -> Fault.NONE;

    FaultyProxy(int target) {
        this.target = target;
        try {
            listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.ofVirtual().start(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    void spoil(Function<String, Fault> chosen) {
        choice = chosen;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.ofVirtual().start(() -> serve(client));
            }
        } catch (IOException _) {
            // It has been closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            String head = readHead(in);
            if (head.contains("100-continue")) {
                out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            Matcher length = LENGTH.matcher(head);
            byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            Fault fault = choice.apply(head.lines().findFirst().orElseThrow());
            byte[] answer = fault == Fault.BUSY
                    ? "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".getBytes(ISO_8859_1)
                    : forward(head, body);
            if (fault != Fault.NO_ANSWER) {
                out.write(answer, 0, fault == Fault.CUT_SHORT ? answer.length - 1 : answer.length);
            }
        } catch (IOException _) {
            // The client has gone.
        }
    }

    private static String readHead(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new IOException("no request");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private byte[] forward(String head, byte[] body) throws IOException {
        try (var server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            server.setTcpNoDelay(true);
            String once = head.replaceAll("(?im)^(connection|expect):.*\r\n", "")
                    .replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n");
            server.getOutputStream().write(once.getBytes(ISO_8859_1));
            server.getOutputStream().write(body);
            return server.getInputStream().readAllBytes();
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
