package dev.skep.storage;

import dev.skep.error.SkepException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// A file whose every request is slow. The ranges that a reader expects are merged where they lie close, cut into
/// pieces, and fetched several at a time.
public class RemoteInputFile implements InputFile {
    /// Fetches one range. Called from several threads at once.
    @FunctionalInterface
    public interface Fetcher {
        void fetch(long position, byte[] target) throws IOException;
    }

    /// Reading this much costs about what one more request does.
    private static final int CHEAP_BYTES = 256 << 10;

    private static final int LEAST_PIECE = 64 << 10;
    private static final int MOST_PIECE = 4 << 20;
    private static final int MOST_HELD = 32 << 20;
    private static final int MOST_AT_ONCE = 16;

    private record Range(long start, long end) {
        int length() {
            return (int) (end - start);
        }
    }

    private final FileEntry file;
    private final Fetcher fetcher;
    /// Those announced since the last read.
    private final List<Range> expected = new ArrayList<>();
    /// By start. They do not overlap.
    private final TreeMap<Long, Range> pieces = new TreeMap<>();
    /// The one that has gone unused the longest is first.
    private final LinkedHashMap<Range, CompletableFuture<byte[]>> held = new LinkedHashMap<>(16, 0.75f, true);

    private long heldBytes;
    /// The last range fetched for a read that nobody announced.
    private @Nullable Range spare;

    public RemoteInputFile(FileEntry file, Fetcher fetcher) {
        this.file = file;
        this.fetcher = fetcher;
    }

    @Override
    public void expect(long position, long length) {
        expected.add(new Range(position, Math.min(position + length, file.length())));
    }

    @Override
    public int readSome(long position, byte[] target, int offset, int length) {
        if (position >= file.length()) {
            return -1;
        }
        if (!expected.isEmpty()) {
            plan();
        }
        Range range = rangeFor(position, length);
        CompletableFuture<byte[]> fetched = fetch(range);
        if (pieces.get(range.end()) instanceof Range next && position > range.start()) {
            var _ = fetch(next);
        }
        int count = (int) Math.min(length, range.end() - position);
        try {
            System.arraycopy(Overlapped.await(fetched), (int) (position - range.start()), target, offset, count);
        } catch (SkepException e) {
            release(range);
            throw e;
        }
        return count;
    }

    private void plan() {
        // Each expected range needs room for the piece that is being read, and the next.
        int pieceBytes = Math.clamp(MOST_HELD / (2L * expected.size()), LEAST_PIECE, MOST_PIECE);
        List<Range> merged = merged();
        expected.clear();
        boolean fits =
                merged.stream().mapToLong(range -> range.end() - range.start()).sum() <= MOST_HELD / 2;
        pieces.clear();
        for (Range range : merged) {
            if (spare != null && spare.start() <= range.start() && range.end() <= spare.end()) {
                continue;
            }
            for (long start = range.start(), end; start < range.end(); start = end) {
                end = Math.min(range.end(), start + (fits ? MOST_PIECE : pieceBytes));
                pieces.put(start, new Range(start, end));
            }
        }
        if (fits) {
            pieces.values().stream().limit(MOST_AT_ONCE).forEach(piece -> {
                var _ = fetch(piece);
            });
        }
    }

    private List<Range> merged() {
        expected.sort(Comparator.comparingLong(Range::start));
        var merged = new ArrayList<Range>();
        for (Range range : expected) {
            if (!merged.isEmpty() && range.start() <= merged.getLast().end() + CHEAP_BYTES) {
                Range last = merged.removeLast();
                merged.add(new Range(last.start(), Math.max(last.end(), range.end())));
            } else {
                merged.add(range);
            }
        }
        return merged;
    }

    private Range rangeFor(long position, int length) {
        Map.Entry<Long, Range> planned = pieces.floorEntry(position);
        if (planned != null && position < planned.getValue().end()) {
            return planned.getValue();
        }
        if (spare == null || position < spare.start() || position >= spare.end()) {
            // A reader that carries on from the last range is likely to carry on further.
            long ahead = spare != null && position == spare.end() ? 2L * spare.length() : CHEAP_BYTES;
            long end = Math.min(file.length(), position + Math.min(MOST_PIECE, Math.max(length, ahead)));
            // Footers are read backwards.
            spare = new Range(Math.clamp(end - CHEAP_BYTES, 0, position), end);
        }
        return spare;
    }

    private CompletableFuture<byte[]> fetch(Range range) {
        CompletableFuture<byte[]> bytes = held.get(range);
        if (bytes == null) {
            while (heldBytes + range.length() > MOST_HELD) {
                release(held.firstEntry().getKey());
            }
            bytes = Overlapped.start(() -> {
                var target = new byte[range.length()];
                Failures.run("read", file.path(), () -> fetcher.fetch(range.start(), target));
                return target;
            });
            held.put(range, bytes);
            heldBytes += range.length();
        }
        return bytes;
    }

    private void release(Range range) {
        if (held.remove(range) != null) {
            heldBytes -= range.length();
        }
    }

    @Override
    public String path() {
        return file.path();
    }

    @Override
    public void close() {
        held.clear();
        heldBytes = 0;
    }
}
