package dev.skep.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

record LocalInputFile(String path, FileChannel channel) implements InputFile {
    @Override
    public int readSome(long position, byte[] target, int offset, int length) {
        try {
            return channel.read(ByteBuffer.wrap(target, offset, Math.min(length, LocalStorage.MAX_TRANSFER)), position);
        } catch (IOException e) {
            throw Failures.of("read", path, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw Failures.of("close", path, e);
        }
    }
}
