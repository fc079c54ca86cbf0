package dev.skep.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.RowSource;
import dev.skep.type.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/// A result's rows as Hive prints them, on disk, so that the page can scroll anywhere and download just what it shows.
/// One thread fills it while others read. Each value is its length, or -1 for NULL, and then its UTF-8.
final class SpooledRows {
    private static final int BLOCK_BYTES = 32 * 1024;
    private static final int NULL = -1;

    private static final int MAX_PAGE_ROWS = 500;
    /// A page has the start of a long value, and [#row] all of it.
    private static final int SHOWN_LENGTH = 200;

    private final List<Column> columns;
    private final Spool spool;
    /// By the number of their first row.
    private final NavigableMap<Long, Spool.Extent> blocks = new ConcurrentSkipListMap<>();

    private volatile long count;
    private volatile boolean complete;

    SpooledRows(List<Column> columns, Spool spool) {
        this.columns = columns;
        this.spool = spool;
    }

    void fill(RowSource source) {
        var block = ByteBuffer.allocate(columns.isEmpty() ? 0 : 2 * BLOCK_BYTES);
        int rows = 0;
        while (source.next()) {
            for (int i = 0; i < columns.size(); i++) {
                block = append(block, source.text(i));
            }
            rows++;
            if (block.position() >= BLOCK_BYTES) {
                publish(block, rows);
                rows = 0;
            }
        }
        if (rows > 0) {
            publish(block, rows);
        }
        complete = true;
    }

    private static ByteBuffer append(ByteBuffer block, @Nullable String text) {
        byte[] bytes = text == null ? null : text.getBytes(UTF_8);
        int needed = Integer.BYTES + (bytes == null ? 0 : bytes.length);
        ByteBuffer roomy = block.remaining() >= needed
                ? block
                : ByteBuffer.allocate(2 * block.capacity() + needed).put(block.flip());
        return bytes == null ? roomy.putInt(NULL) : roomy.putInt(bytes.length).put(bytes);
    }

    private void publish(ByteBuffer block, int rows) {
        long first = count;
        blocks.put(first, spool.append(block.flip()));
        block.clear();
        count = first + rows;
    }

    List<Column> columns() {
        return columns;
    }

    long count() {
        return count;
    }

    boolean isComplete() {
        return complete;
    }

    List<List<@Nullable String>> page(long from, int wanted) {
        var page = new ArrayList<List<@Nullable String>>();
        try (var rows = new Reader(from)) {
            while (page.size() < Math.min(wanted, MAX_PAGE_ROWS) && rows.next()) {
                var row = new ArrayList<@Nullable String>();
                for (String text : rows.values) {
                    row.add(
                            text == null || text.length() <= SHOWN_LENGTH
                                    ? text
                                    : text.substring(0, SHOWN_LENGTH) + "…");
                }
                page.add(row);
            }
        }
        return page;
    }

    List<@Nullable String> row(long number) {
        try (var rows = new Reader(number)) {
            if (!rows.next()) {
                throw Refusal.notFound("The result has no such row.");
            }
            return Arrays.asList(rows.values);
        }
    }

    /// The rows from number `from` that there are now. Their values are all text.
    RowSource read(long from) {
        return new Reader(from);
    }

    private final class Reader implements RowSource {
        private final @Nullable String[] values = new String[columns.size()];
        private final long end = count;
        private ByteBuffer block = ByteBuffer.allocate(0);
        private long next;
        private boolean closed;

        Reader(long from) {
            spool.hold();
            next = from;
        }

        @Override
        public boolean next() {
            if (next >= end) {
                return false;
            }
            if (!block.hasRemaining()) {
                Map.Entry<Long, Spool.Extent> found = Objects.requireNonNull(blocks.floorEntry(next));
                block = spool.read(found.getValue());
                for (long skipped = (next - found.getKey()) * values.length; skipped > 0; skipped--) {
                    skip(block.getInt());
                }
            }
            for (int i = 0; i < values.length; i++) {
                int length = block.getInt();
                values[i] = length == NULL ? null : new String(block.array(), block.position(), length, UTF_8);
                skip(length);
            }
            next++;
            return true;
        }

        private void skip(int length) {
            block.position(block.position() + Math.max(0, length));
        }

        @Override
        public List<Column> columns() {
            return columns;
        }

        @Override
        public @Nullable Object get(int column) {
            return text(column);
        }

        @Override
        public @Nullable String text(int column) {
            return values[column];
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                spool.release();
            }
        }
    }
}
