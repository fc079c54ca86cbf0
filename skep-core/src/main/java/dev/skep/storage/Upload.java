package dev.skep.storage;

import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes an object in parts, which are sent while the next ones are being made.
public final class Upload extends OutputStream {
    private static final int MAX_PARTS_IN_FLIGHT = 3;
    /// S3 takes 10,000 parts, so they double in size after each of this many.
    private static final int PARTS_OF_ONE_SIZE = 1000;

    private static final int MAX_PART_BYTES = 1 << 30;

    private final ObjectStore store;
    private final String path;
    private final String key;
    private final int firstPartBytes;
    private final boolean completeOnClose;
    private final List<CompletableFuture<String>> parts = new ArrayList<>();
    private byte[] buffer = new byte[0];
    private int filled;
    private long length;
    private @Nullable CompletableFuture<String> id;
    private @Nullable SkepException failure;
    private boolean closed;

    Upload(ObjectStore store, String path, String key, int partBytes, boolean completeOnClose) {
        this.store = store;
        this.path = path;
        this.key = key;
        this.firstPartBytes = partBytes;
        this.completeOnClose = completeOnClose;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        for (int done = 0; done < count; ) {
            if (filled == partBytes()) {
                attempt(this::sendPart);
            }
            int some = Math.min(count - done, partBytes() - filled);
            if (filled + some > buffer.length) {
                buffer = Arrays.copyOf(
                        buffer, parts.isEmpty() ? Math.clamp(2L * filled, filled + some, partBytes()) : partBytes());
            }
            System.arraycopy(bytes, offset + done, buffer, filled, some);
            filled += some;
            done += some;
        }
        length += count;
    }

    private int partBytes() {
        return (int) Math.min(MAX_PART_BYTES, (long) firstPartBytes << (parts.size() / PARTS_OF_ONE_SIZE));
    }

    /// After one failure nothing more is sent, so that closing never makes a file with a gap.
    private void attempt(Failures.Action step) {
        if (failure != null) {
            throw new SkepException(failure.code(), failure.problem(), failure.fix());
        }
        try {
            Failures.run("write", path, step);
        } catch (SkepException e) {
            failure = e;
            throw e;
        }
    }

    private CompletableFuture<String> id() {
        if (id == null) {
            id = Overlapped.start(() -> Failures.call("write", path, () -> store.startUpload(key)));
        }
        return id;
    }

    private void sendPart() {
        CompletableFuture<String> upload = id();
        if (parts.size() >= MAX_PARTS_IN_FLIGHT) {
            var _ = Overlapped.await(parts.get(parts.size() - MAX_PARTS_IN_FLIGHT));
        }
        byte[] bytes = buffer;
        int count = filled;
        int number = parts.size() + 1;
        parts.add(Overlapped.start(() -> Failures.call(
                "write", path, () -> store.uploadPart(key, Overlapped.await(upload), number, bytes, count))));
        buffer = new byte[0];
        filled = 0;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        attempt(() -> {
            if (completeOnClose && parts.isEmpty()) {
                store.put(key, buffer, filled);
                return;
            }
            sendPart();
            if (completeOnClose) {
                complete(store, key, ticket());
            } else {
                parts.subList(0, parts.size() - 1).forEach(Overlapped::await);
            }
        });
    }

    public long length() {
        return length;
    }

    /// Waits until nothing is being sent, whatever the outcome, so that an abort finds all that there is.
    public void settle() {
        parts.forEach(part -> part.exceptionally(_ -> "").join());
    }

    /// All that is needed to complete the upload, once it is closed. It waits for the last part.
    public String ticket() {
        // A failure that a format swallowed while closing must not pass for a whole file.
        attempt(() -> {});
        return "upload " + Overlapped.await(id()) + " "
                + parts.stream().map(Overlapped::await).collect(Collectors.joining(" "));
    }

    static void complete(ObjectStore store, String key, String ticket) throws IOException {
        List<String> ids = List.of(ticket.split(" ", -1));
        store.completeUpload(key, ids.get(1), ids.subList(2, ids.size()));
    }
}
