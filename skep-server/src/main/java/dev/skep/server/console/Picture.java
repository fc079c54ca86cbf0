package dev.skep.server.console;

import dev.skep.TableLayout;
import dev.skep.layout.Bucketing;
import dev.skep.storage.FileEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A table as a grid of partitions by buckets. Neighbours are summed until the grid fits a screen, so that an answer's
/// size does not grow with the table's.
final class Picture {
    private static final int MAX_BANDS = 500;
    private static final int MAX_CELLS_ACROSS = 128;
    /// One partition has the whole picture to itself.
    private static final int MAX_CELLS_ALONE = 1024;

    private static final int MAX_FILES = 1000;

    /// @param matched how many partitions pass the filter, among which `from` and `to` count
    /// @param span how many columns make one cell
    /// @param strays whether the last cell of each band is for files that are in no bucket
    /// @param read null unless a statement's reads were asked for
    record Grid(
            String location,
            boolean partitioned,
            @Nullable Bucketing bucketing,
            Survey.Totals totals,
            List<Integer> skewed,
            int matched,
            int from,
            int to,
            int span,
            int cells,
            boolean strays,
            List<Band> bands,
            @Nullable Read read,
            Findings.@Nullable Report findings) {}

    /// Neighbouring partitions, or one.
    ///
    /// @param rows negative if not known
    /// @param smallFiles how many of its partitions have files worth merging
    record Band(
            int from, int to, String first, String last, long rows, int smallFiles, int findings, List<Cell> cells) {}

    /// @param read how many of its files the statement read
    /// @param faulty how many of its files have a finding
    record Cell(long bytes, int files, int read, int faulty) {
        static final Cell EMPTY = new Cell(0, 0, 0, 0);

        Cell plus(File file) {
            return new Cell(bytes + file.bytes, files + 1, read + (file.read ? 1 : 0), faulty + (file.faulty ? 1 : 0));
        }
    }

    /// @param gone files that were read, and have since been replaced or removed
    record Read(int partitions, int buckets, long files, long bytes, long gone) {}

    record File(String path, int column, long bytes, long modifiedMillis, boolean read, boolean faulty) {}

    /// @param largest all of the files, unless they are very many
    record Files(int count, List<File> largest, List<Findings.Finding> findings) {}

    private final Survey survey;
    private final List<TableLayout.Part> parts;
    private final @Nullable Set<FileEntry> read;
    private final @Nullable Findings findings;

    Picture(Survey survey, @Nullable Set<FileEntry> read, @Nullable Findings findings) {
        this.survey = survey;
        this.parts = survey.layout().parts();
        this.read = read;
        this.findings = findings;
    }

    /// @param filter keeps the partitions whose names hold it, in any letter case
    /// @param wantedBands the most that the page has room for
    Grid draw(String filter, int wantedFrom, int wantedTo, int wantedBands) {
        String sought = filter.toLowerCase(Locale.ROOT);
        int[] matched = IntStream.range(0, parts.size())
                .filter(i -> parts.get(i).name().toLowerCase(Locale.ROOT).contains(sought))
                .toArray();
        int to = Math.min(wantedTo, matched.length);
        int from = Math.min(wantedFrom, to);
        int buckets = survey.totals().buckets();
        boolean strays = buckets > 0 && survey.columnCount() > buckets;
        int columns = Math.max(1, buckets > 0 ? buckets : survey.columnCount());
        int span = Math.ceilDiv(columns, to - from == 1 ? MAX_CELLS_ALONE : MAX_CELLS_ACROSS);
        int cells = Math.ceilDiv(columns, span) + (strays ? 1 : 0);
        var bands = new ArrayList<Band>();
        if (wantedBands > 0) {
            int height = Math.ceilDiv(to - from, Math.min(wantedBands, MAX_BANDS));
            for (int start = from; start < to; start += height) {
                bands.add(band(matched, start, Math.min(to, start + height), span, cells));
            }
        }
        return new Grid(
                survey.layout().location(),
                parts.size() != 1 || !parts.getFirst().name().isEmpty(),
                survey.layout().bucketing(),
                survey.totals(),
                survey.skewed(),
                matched.length,
                from,
                to,
                span,
                cells,
                strays,
                bands,
                read == null ? null : totalRead(read),
                findings == null ? null : findings.report());
    }

    private Band band(int[] matched, int from, int to, int span, int cellCount) {
        var cells = new ArrayList<>(Collections.nCopies(cellCount, Cell.EMPTY));
        int buckets = survey.totals().buckets();
        long rows = 0;
        int smallFiles = 0;
        int found = 0;
        for (int i = from; i < to; i++) {
            TableLayout.Part part = parts.get(matched[i]);
            rows = rows < 0 || part.rows() < 0 ? -1 : rows + part.rows();
            smallFiles += part.smallFiles() ? 1 : 0;
            found += findingsIn(part).size();
            for (File file : filesOf(matched[i])) {
                int cell = buckets > 0 && file.column() == buckets ? cellCount - 1 : file.column() / span;
                cells.set(cell, cells.get(cell).plus(file));
            }
        }
        String last = parts.get(matched[to - 1]).name();
        return new Band(from, to, parts.get(matched[from]).name(), last, rows, smallFiles, found, cells);
    }

    private Read totalRead(Set<FileEntry> wanted) {
        var buckets = new BitSet();
        int partitions = 0;
        long files = 0;
        long bytes = 0;
        for (int part = 0; part < parts.size(); part++) {
            long before = files;
            for (File file : filesOf(part)) {
                if (file.read()) {
                    buckets.set(file.column());
                    files++;
                    bytes += file.bytes();
                }
            }
            partitions += files > before ? 1 : 0;
        }
        int bucketsRead = buckets.get(0, survey.totals().buckets()).cardinality();
        return new Read(partitions, bucketsRead, files, bytes, wanted.size() - files);
    }

    /// @param partition its name, which is empty for a table that has none
    Files files(String partition) {
        int part = IntStream.range(0, parts.size())
                .filter(i -> parts.get(i).name().equals(partition))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("The table no longer has the partition " + partition + "."));
        List<File> files = filesOf(part);
        return new Files(
                files.size(),
                files.stream()
                        .sorted(Comparator.comparingLong(File::bytes).reversed())
                        .limit(MAX_FILES)
                        .sorted(Comparator.comparing(File::path))
                        .toList(),
                findingsIn(parts.get(part)).stream().limit(MAX_FILES).toList());
    }

    private List<File> filesOf(int part) {
        var files = new ArrayList<File>();
        for (FileEntry file : parts.get(part).files()) {
            files.add(new File(
                    file.path(),
                    survey.column(part, files.size()),
                    file.length(),
                    file.modifiedNanos() / 1_000_000,
                    read != null && read.contains(file),
                    findings != null && findings.names(file.path())));
        }
        return files;
    }

    private List<Findings.Finding> findingsIn(TableLayout.Part part) {
        return findings == null ? List.of() : findings.in(part.name());
    }
}
