package dev.skep.spark.driver;

import dev.skep.plan.Stage;
import dev.skep.spark.bridge.TaskHost.Window;
import dev.skep.spark.wire.Block;
import dev.skep.spark.wire.Feed;
import dev.skep.spark.wire.Outlet;
import dev.skep.spark.wire.Report;
import dev.skep.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/// Where a finished stage's rows are, and how many are in each part.
final class StageOutput {
    /// @param task by its place in the wave
    private record Piece(Wave wave, int task, int partition, long rows) {}

    private final Stage stage;
    private final int number;
    private final Outlet outlet;
    private final List<Wave> waves;
    private final Feed.Parting parting;
    private final int partitions;
    private final List<Piece> pieces = new ArrayList<>();
    private final long[] rowsByPart;
    private final long rows;
    private final long bytes;

    StageOutput(Stage stage, int number, Outlet outlet, List<Wave> waves) {
        this(
                stage,
                number,
                outlet,
                waves,
                outlet.divides(stage.output()) ? Feed.Parting.BY_PARTITION : Feed.Parting.BY_PIECE);
    }

    private StageOutput(Stage stage, int number, Outlet outlet, List<Wave> waves, Feed.Parting parting) {
        this.stage = stage;
        this.number = number;
        this.outlet = outlet;
        this.waves = waves;
        this.parting = parting;
        partitions = outlet.rowPartitions(stage.output());
        var rowsByPartition = new long[partitions];
        for (Wave wave : waves) {
            for (int task = 0; task < wave.reports().size(); task++) {
                long[] counts =
                        wave.reports().get(task).channels().get(Wave.ROWS).rows();
                for (int partition = 0; partition < counts.length; partition++) {
                    rowsByPartition[partition] += counts[partition];
                    if (parting == Feed.Parting.BY_PIECE && counts[partition] > 0) {
                        pieces.add(new Piece(wave, task, partition, counts[partition]));
                    }
                }
            }
        }
        rows = Arrays.stream(rowsByPartition).sum();
        bytes = reports().stream()
                .mapToLong(report -> report.channels().get(Wave.ROWS).bytes())
                .sum();
        rowsByPart = switch (parting) {
            case BY_PARTITION -> rowsByPartition;
            case BY_PIECE -> pieces.stream().mapToLong(Piece::rows).toArray();
            case WHOLE -> new long[] {rows};
        };
    }

    StageOutput asOnePart() {
        return new StageOutput(stage, number, outlet, waves, Feed.Parting.WHOLE);
    }

    Stage stage() {
        return stage;
    }

    int number() {
        return number;
    }

    List<Report> reports() {
        return waves.stream().flatMap(wave -> wave.reports().stream()).toList();
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    long[] rowsByPart() {
        return rowsByPart;
    }

    /// Whether the driver holds all its rows.
    boolean isCarried() {
        return waves.stream().allMatch(wave -> wave.isCarried(Wave.ROWS));
    }

    /// An estimate, by their share of the rows.
    long bytesOf(int fromPart, int toPart) {
        return (long) ((double) bytes * rowsOf(fromPart, toPart) / Math.max(1, rows));
    }

    private long rowsOf(int fromPart, int toPart) {
        int to = Math.min(toPart, rowsByPart.length);
        return Arrays.stream(rowsByPart, Math.min(fromPart, to), to).sum();
    }

    Feed feed(int fromPart, int toPart) {
        int to = Math.min(toPart, rowsByPart.length);
        long wanted = rowsOf(fromPart, to);
        var finder = new Finder(Wave.ROWS);
        if (wanted > 0 && parting == Feed.Parting.BY_PARTITION) {
            finder.addFromEveryTask(fromPart, to);
        } else if (wanted > 0 && fromPart == 0 && to == rowsByPart.length) {
            finder.addFromEveryTask(0, partitions);
        } else if (wanted > 0) {
            addPieces(pieces.subList(fromPart, to), finder);
        }
        return finder.feed(stage.root().types(), parting, fromPart, wanted);
    }

    private static void addPieces(List<Piece> wanted, Finder finder) {
        Piece first = wanted.getFirst();
        for (int i = 0; i < wanted.size(); i++) {
            Piece last = wanted.get(i);
            Piece next = i + 1 < wanted.size() ? wanted.get(i + 1) : null;
            if (next == null || !next.wave().equals(last.wave()) || next.task() != last.task()) {
                finder.add(last.wave(), last.task(), last.task() + 1, first.partition(), last.partition() + 1);
                first = next == null ? first : next;
            }
        }
    }

    /// All the values of one of the outlet's key columns.
    Feed keys(int column) {
        int key = outlet.keyColumns().indexOf(column);
        var finder = new Finder(key + 1);
        finder.addFromEveryTask(partitions + key, partitions + key + 1);
        return finder.feed(List.of(stage.root().types().get(column)), Feed.Parting.WHOLE, 0, rows);
    }

    /// Collects the whereabouts of some blocks of one channel.
    private final class Finder {
        private final int channel;
        private final List<byte[]> carried = new ArrayList<>();
        private final List<Window> windows = new ArrayList<>();

        Finder(int channel) {
            this.channel = channel;
        }

        void addFromEveryTask(int fromPartition, int toPartition) {
            waves.forEach(wave -> add(wave, 0, wave.reports().size(), fromPartition, toPartition));
        }

        void add(Wave wave, int fromTask, int toTask, int fromPartition, int toPartition) {
            if (!wave.isCarried(channel)) {
                int job = Objects.requireNonNull(wave.job()).id();
                windows.add(new Window(job, fromTask, toTask, fromPartition, toPartition));
                return;
            }
            for (Report report : wave.reports().subList(fromTask, toTask)) {
                for (byte[] block :
                        Objects.requireNonNull(report.channels().get(channel).carried())) {
                    int partition = new Block(block).partition();
                    if (partition >= fromPartition && partition < toPartition) {
                        carried.add(block);
                    }
                }
            }
        }

        Feed feed(List<Type> types, Feed.Parting parts, int firstPart, long expectedRows) {
            return new Feed(types, parts, firstPart, carried, windows, expectedRows);
        }
    }
}
