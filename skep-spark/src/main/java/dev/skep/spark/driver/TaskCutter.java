package dev.skep.spark.driver;

import dev.skep.operator.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/// Groups neighbouring slices into as few tasks as keep the cluster busy, since each task costs Spark milliseconds.
final class TaskCutter {
    /// Less is not worth a task of its own, even on a core that would be idle.
    private static final long LEAST_TASK_BYTES = 512 << 10;

    private TaskCutter() {}

    /// At least one task, even for no slices: a stage may give a row for no input.
    static List<List<Slice>> cut(List<Slice> slices, ToLongFunction<Slice> weight, int cores, long taskBytes) {
        long[] weights = slices.stream().mapToLong(weight).toArray();
        long left = Arrays.stream(weights).sum();
        long tasksLeft = Math.min(slices.size(), taskCount(left, cores, Math.max(1, taskBytes)));
        var tasks = new ArrayList<List<Slice>>();
        int from = 0;
        long taken = 0;
        for (int i = 0; i < weights.length; i++) {
            // A slice goes to the task that would hold most of it.
            if (tasksLeft > 1 && taken > 0 && weights[i] > 0 && taken + weights[i] / 2 > left / tasksLeft) {
                tasks.add(slices.subList(from, i));
                from = i;
                left -= taken;
                taken = 0;
                tasksLeft--;
            }
            taken += weights[i];
        }
        tasks.add(slices.subList(from, slices.size()));
        return tasks;
    }

    /// Whole rounds of all the cores, so that none is idle during the last.
    private static long taskCount(long bytes, int cores, long taskBytes) {
        long worthwhile = Math.max(1, bytes / Math.min(LEAST_TASK_BYTES, taskBytes));
        return Math.min(worthwhile, cores * Math.max(1, Math.ceilDiv(Math.ceilDiv(bytes, taskBytes), cores)));
    }
}
