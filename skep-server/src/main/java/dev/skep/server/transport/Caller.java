package dev.skep.server.transport;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;

/// What one client sends. While its call is being answered nothing reads this, so another thread may look whether
/// the client is still there.
final class Caller extends InputStream {
    private final Socket socket;
    private final InputStream in;
    private final ReentrantLock reading = new ReentrantLock();

    Caller(Socket socket) throws IOException {
        this.socket = socket;
        in = new BufferedInputStream(socket.getInputStream());
    }

    /// @param limit zero for none
    void setReadTimeout(Duration limit) throws IOException {
        reading.lock();
        try {
            socket.setSoTimeout((int) limit.toMillis());
        } finally {
            reading.unlock();
        }
    }

    /// The next byte, which stays to be read, or -1 at the end.
    int peek() throws IOException {
        reading.lock();
        try {
            in.mark(1);
            int next = in.read();
            in.reset();
            return next;
        } finally {
            reading.unlock();
        }
    }

    /// Takes a millisecond at most. A thread that is reading finds out for itself.
    boolean hasHungUp() {
        if (!reading.tryLock()) {
            return false;
        }
        try {
            int timeout = socket.getSoTimeout();
            socket.setSoTimeout(1);
            try {
                return peek() < 0;
            } finally {
                socket.setSoTimeout(timeout);
            }
        } catch (IOException e) {
            return !(e instanceof SocketTimeoutException);
        } finally {
            reading.unlock();
        }
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        reading.lock();
        try {
            return in.read(target, offset, length);
        } finally {
            reading.unlock();
        }
    }
}
