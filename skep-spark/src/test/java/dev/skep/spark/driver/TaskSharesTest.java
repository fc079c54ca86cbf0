package dev.skep.spark.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.format.FileSplit;
import dev.skep.operator.Slice;
import dev.skep.plan.Distribution;
import dev.skep.plan.Edge;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.FileEntry;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskSharesTest {
    private static final long MB = 1 << 20;

    private static List<Slice> slices(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Slice(i, 0, i, i + 1))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # slices, KB in each, cores, tasks
            0,    0,     8, 1
            8,    16,    8, 1
            8,    16384, 2, 2
            3,    16384, 8, 3
            1000, 16384, 8, 128
            """)
    void makesWholeRoundsOfTasksThatAreWorthLaunching(int slices, long kilobytes, int cores, int tasks) {
        assertThat(TaskCutter.cut(slices(slices), _ -> kilobytes << 10, cores, 128 * MB))
                .hasSize(tasks);
    }

    @Test
    void aTaskIsSentOnlyItsOwnSplits() {
        List<List<Scan.Split>> files = IntStream.range(0, 100_000)
                .mapToObj(i -> List.of(
                        new Scan.Split(FileSplit.whole(new FileEntry("/t/" + i, false, MB, 0, "")), null, List.of())))
                .toList();
        var scan = new Scan(List.of(), List.of(), List.of(), Map.of(), List.of(), files, Long.MAX_VALUE, "t");
        var reads = new StageReads(new Stage(scan, new Distribution.Scattered(), Edge.Gather.ALL), _ -> null, null);

        Assignment task = reads.assignment(1, 7, slices(files.size()).subList(70_000, 70_003));

        assertThat(task.paths()).containsExactly("/t/70000", "/t/70001", "/t/70002");
        assertThat(Wire.write(task)).hasSizeLessThan(2000);
        assertThat(Wire.write(scan.withoutSlices())).hasSizeLessThan(2000);
    }

    @Test
    void everySliceIsInOneTaskAndInOrder() {
        var random = new Random(8);
        for (int round = 0; round < 500; round++) {
            List<Slice> slices = slices(1 + random.nextInt(200));
            long[] weights = random.longs(slices.size(), -20 * MB, 90 * MB)
                    .map(bytes -> Math.max(0, bytes))
                    .toArray();
            List<List<Slice>> tasks =
                    TaskCutter.cut(slices, slice -> weights[slice.number()], 1 + random.nextInt(40), 128 * MB);
            assertThat(tasks).noneMatch(List::isEmpty);
            assertThat(tasks.stream().flatMap(List::stream)).isEqualTo(slices);
        }
    }
}
