package dev.skep.spark.executor;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.operator.scan.KeyFilter;
import dev.skep.operator.spill.BatchStore;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Feed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Fetches a feed's blocks into a store, which spills them if need be, and puts them in the order in which one machine
/// would have made them.
public record FeedReader(OpenStage.Shuffle shuffle, BatchStore store) {
    private static final Comparator<Arrival> IN_ORDER =
            Comparator.comparingInt(Arrival::task).thenComparingInt(Arrival::sequence);

    private record Arrival(int task, int partition, int sequence, BatchStore.Stored batch) {}

    /// The failure for rows that came out otherwise when they had to be made again, after some had been used. The
    /// session answers it by starting the statement afresh.
    public static SkepException remade() {
        return new SkepException(
                ErrorCode.CONFLICT,
                "An executor was lost, with rows that cannot be made again in the same way.",
                "Run the statement again.");
    }

    Excerpt<BatchStore.Stored> parts(Feed feed) {
        var parts = new ArrayList<List<BatchStore.Stored>>();
        Arrival last = null;
        long rows = 0;
        for (Arrival arrival : fetch(feed)) {
            boolean samePiece =
                    last != null && last.task() == arrival.task() && last.partition() == arrival.partition();
            int part = switch (feed.parting()) {
                case BY_PARTITION -> arrival.partition() - feed.firstPart();
                case BY_PIECE -> parts.size() - (samePiece ? 1 : 0);
                case WHOLE -> 0;
            };
            while (parts.size() <= part) {
                parts.add(new ArrayList<>());
            }
            parts.get(part).add(arrival.batch());
            rows += arrival.batch().rows();
            last = arrival;
        }
        if (feed.parting() == Feed.Parting.BY_PIECE && rows != feed.rows()) {
            throw remade();
        }
        return new Excerpt<>(feed.firstPart(), parts);
    }

    /// @param keys of one column
    public @Nullable KeyFilter keyFilter(Feed keys) {
        List<BatchStore.Stored> batches =
                fetch(keys).stream().map(Arrival::batch).toList();
        try {
            return KeyFilter.of(batches, 0, keys.types().getFirst());
        } finally {
            batches.forEach(BatchStore.Stored::release);
        }
    }

    private List<Arrival> fetch(Feed feed) {
        var arrivals = new ArrayList<Arrival>();
        Consumer<byte[]> receive = bytes -> {
            var block = new Block(bytes);
            arrivals.add(
                    new Arrival(block.task(), block.partition(), block.sequence(), block.store(store, feed.types())));
        };
        feed.carried().forEach(receive);
        feed.windows().forEach(window -> shuffle.read(window, receive));
        arrivals.sort(IN_ORDER);
        return arrivals;
    }
}
