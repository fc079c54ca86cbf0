package dev.skep.cli.ingest;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/// Cuts a stream into records at its line ends, and gives each as soon as its line end has arrived.
final class Records {
    static final int MAX_BYTES = 64 << 20;

    /// Where in a CSV field the scan is. Only a quote at the start of a field opens one.
    private enum Place {
        FIELD_START,
        UNQUOTED,
        QUOTED,
        /// After a quote inside quotes, which closes them unless another follows.
        QUOTE_IN_QUOTED
    }

    private final InputStream in;
    private final boolean csv;
    private final byte separator;
    private byte[] bytes = new byte[64 << 10];
    private int filled;
    private int start;
    private int end = -1;
    private Place place = Place.FIELD_START;
    private boolean terminated = true;

    /// @param csv whether a line end between quotes is part of its record, whose fields `separator` parts
    Records(InputStream in, boolean csv, byte separator) {
        this.in = in;
        this.csv = csv;
        this.separator = separator;
    }

    /// Moves to the next record, and answers whether there is one.
    boolean next() throws IOException {
        if (!terminated) {
            return false;
        }
        boolean afterReturn = end >= 0 && bytes[end] == '\r';
        start = ++end;
        if (afterReturn && (end < filled || fill()) && bytes[end] == '\n') {
            start = ++end;
        }
        place = Place.FIELD_START;
        do {
            end = csv ? csvLineEnd(end) : lineEnd(end);
        } while (end == filled && fill());
        terminated = end < filled;
        return terminated || end > start;
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /// False if the stream ended within this record's line.
    boolean isTerminated() {
        return terminated;
    }

    private int lineEnd(int from) {
        int at = from;
        while (at < filled && !isLineEnd(bytes[at])) {
            at++;
        }
        return at;
    }

    private int csvLineEnd(int from) {
        int at = from;
        for (; at < filled && (place == Place.QUOTED || !isLineEnd(bytes[at])); at++) {
            boolean quote = bytes[at] == '"';
            if (place == Place.QUOTED) {
                place = quote ? Place.QUOTE_IN_QUOTED : Place.QUOTED;
            } else if (quote && place != Place.UNQUOTED) {
                place = Place.QUOTED;
            } else {
                place = bytes[at] == separator ? Place.FIELD_START : Place.UNQUOTED;
            }
        }
        return at;
    }

    private static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /// Reads more, keeping only the current record. False at the end of the stream.
    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(bytes, start, bytes, 0, filled - start);
            filled -= start;
            end -= start;
            start = 0;
        }
        if (filled == MAX_BYTES) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A record of the input is longer than " + (MAX_BYTES >> 20) + " MB.",
                    "Check that the input is text, with a line end after each record and no unclosed quote.");
        }
        if (filled == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * filled);
        }
        int count = in.read(bytes, filled, bytes.length - filled);
        filled += Math.max(count, 0);
        return count > 0;
    }
}
