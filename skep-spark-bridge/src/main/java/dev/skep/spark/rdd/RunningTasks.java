package dev.skep.spark.rdd;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/// Knows which jobs have attempts running. A job ends before those that it has killed do.
final class RunningTasks extends SparkListener {
    static final String JOB_PROPERTY = "skep.job";

    /// By Spark's stage, from its submission until it is over.
    private final Map<Integer, Integer> jobOfStage = new HashMap<>();
    /// By attempt.
    private final Map<Long, Integer> jobOfTask = new HashMap<>();

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
        String job = event.properties() == null ? null : event.properties().getProperty(JOB_PROPERTY);
        if (job != null) {
            jobOfStage.put(event.stageInfo().stageId(), Integer.valueOf(job));
        }
    }

    @Override
    public synchronized void onStageCompleted(SparkListenerStageCompleted event) {
        jobOfStage.remove(event.stageInfo().stageId());
    }

    @Override
    public synchronized void onTaskStart(SparkListenerTaskStart event) {
        Integer job = jobOfStage.get(event.stageId());
        if (job != null) {
            jobOfTask.put(event.taskInfo().taskId(), job);
        }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
        jobOfTask.remove(event.taskInfo().taskId());
        notifyAll();
    }

    void awaitNone(int job, Duration patience, SparkContext context) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            context.listenerBus().waitUntilEmpty(patience.toMillis());
            synchronized (this) {
                while (jobOfTask.containsValue(job) && !context.isStopped() && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                }
            }
        } catch (TimeoutException e) {
            // Patience has run out, as it may.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
