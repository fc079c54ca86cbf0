package dev.skep.storage;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.InputStream;

/// An open file, for one thread.
public interface InputFile extends AutoCloseable {
    String path();

    /// Reads at most `length` bytes from `position`, and answers how many, or -1 at the file's end.
    int readSome(long position, byte[] target, int offset, int length);

    /// Says that a range is about to be read. Those announced between two reads may be fetched together.
    default void expect(long position, long length) {}

    /// Reads exactly `length` bytes from `position`, or fails.
    default void read(long position, byte[] target, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = readSome(position + done, target, offset + done, length - done);
            if (count < 0) {
                throw new SkepException(
                        ErrorCode.DAMAGED_FILE,
                        path() + " ends before byte " + (position + length) + ": it is truncated or damaged.");
            }
            done += count;
        }
    }

    /// The bytes from `start` to the end. Closing the stream leaves the file open.
    default InputStream stream(long start) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read() {
                var one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                int count = length == 0 ? 0 : readSome(position, target, offset, length);
                position += Math.max(count, 0);
                return count;
            }
        };
    }

    @Override
    void close();
}
