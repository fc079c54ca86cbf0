package dev.skep.server.console;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A private file for one run's rows, which is made on first need and goes with its last holder. Thread-safe.
final class Spool {
    record Extent(long offset, int length) {}

    private final Path folder;
    private final Spools space;
    private @Nullable FileChannel file;
    private long size;
    private int holders = 1;

    Spool(Path folder, Spools space) {
        this.folder = folder;
        this.space = space;
    }

    synchronized Extent append(ByteBuffer bytes) {
        var extent = new Extent(size, bytes.remaining());
        space.take(extent.length(), size);
        size += extent.length();
        try {
            if (file == null) {
                Path path = Files.createTempFile(Files.createDirectories(folder), "skep-console-", ".rows");
                file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
            }
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return extent;
    }

    synchronized ByteBuffer read(Extent extent) {
        var bytes = ByteBuffer.allocate(extent.length());
        try {
            while (bytes.hasRemaining()) {
                if (Objects.requireNonNull(file).read(bytes, extent.offset() + bytes.position()) < 0) {
                    throw new EOFException("the file is cut short");
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return bytes.flip();
    }

    /// Keeps the file until a matching [#release], so that a download outlives its run.
    synchronized void hold() {
        if (holders == 0) {
            throw Refusal.notFound("A later run has taken the place of that one.");
        }
        holders++;
    }

    synchronized void release() {
        if (--holders > 0) {
            return;
        }
        space.giveBack(size);
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private SkepException failed(IOException cause) {
        return new SkepException(
                ErrorCode.IO,
                "Cannot keep the rows in " + folder + ": " + cause.getMessage() + ".",
                "Free some space there, or start the server with another skep.spill.dir.",
                cause);
    }
}
