package dev.skep.spark.rdd;

import dev.skep.spark.bridge.Job;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/// Carries each task's report to the driver. Spark merges an accumulator only when an attempt has succeeded, and before
/// it ends the job, so a report needs no message of its own and never comes from a failed attempt.
final class Reports extends AccumulatorV2<Reports.Report, List<Reports.Report>> {
    private static final long serialVersionUID = 1L;

    record Report(int task, byte[] bytes) implements Serializable {}

    private final ArrayList<Report> unsent = new ArrayList<>();
    /// Only the driver's own instance has one.
    private transient Job.@Nullable Listener listener;

    static Reports to(Job.Listener listener, SparkContext context) {
        var reports = new Reports();
        reports.listener = listener;
        context.register(reports);
        return reports;
    }

    @Override
    public boolean excludeFromHeartbeat() {
        return true;
    }

    @Override
    public boolean isZero() {
        return unsent.isEmpty();
    }

    @Override
    public Reports copy() {
        var copy = new Reports();
        copy.unsent.addAll(unsent);
        return copy;
    }

    @Override
    public void reset() {
        unsent.clear();
    }

    @Override
    public void add(Report report) {
        if (listener == null) {
            unsent.add(report);
        } else {
            listener.report(report.task(), report.bytes());
        }
    }

    @Override
    public void merge(AccumulatorV2<Report, List<Report>> other) {
        other.value().forEach(this::add);
    }

    @Override
    public List<Report> value() {
        return unsent;
    }
}
