package dev.skep.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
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

    private static final String BLANK_LINE = "\r\n\r\n";
    private static final Pattern CHUNKED = Pattern.compile("(?im)^transfer-encoding: *chunked");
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
            String head = readUntil(in, BLANK_LINE);
            if (head.contains("100-continue")) {
                out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            byte[] body = readBody(in, head);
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

    private static String readUntil(InputStream in, String end) throws IOException {
        var text = new StringBuilder();
        while (text.indexOf(end, text.length() - end.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            text.append((char) next);
        }
        return text.toString();
    }

    private byte[] forward(String head, byte[] body) throws IOException {
        try (var server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            server.setTcpNoDelay(true);
            server.getOutputStream().write(closing(head));
            server.getOutputStream().write(body);
            InputStream in = new BufferedInputStream(server.getInputStream());
            String answerHead = readUntil(in, BLANK_LINE);
            var answer = new ByteArrayOutputStream();
            answer.write(closing(answerHead));
            answer.write(head.startsWith("HEAD ") ? new byte[0] : readBody(in, answerHead));
            return answer.toByteArray();
        }
    }

    /// By the head's own account, since a server that was asked to close the connection does not always do so.
    private static byte[] readBody(InputStream in, String head) throws IOException {
        if (!CHUNKED.matcher(head).find()) {
            Matcher length = LENGTH.matcher(head);
            return in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
        }
        var chunks = new ByteArrayOutputStream();
        for (int size = -1; size != 0; ) {
            String line = readUntil(in, "\r\n");
            size = Integer.parseInt(line.strip(), 16);
            chunks.write(line.getBytes(ISO_8859_1));
            chunks.write(in.readNBytes(size + 2));
        }
        return chunks.toByteArray();
    }

    private static byte[] closing(String head) {
        return head.replaceAll("(?im)^(connection|expect):.*\r\n", "")
                .replace(BLANK_LINE, "\r\nConnection: close" + BLANK_LINE)
                .getBytes(ISO_8859_1);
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
