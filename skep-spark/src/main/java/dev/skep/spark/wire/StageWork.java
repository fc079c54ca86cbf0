package dev.skep.spark.wire;

import dev.skep.function.FunctionContext;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import java.io.Serializable;
import java.util.Map;

/// What all the tasks of a job are given.
///
/// @param stage sent without its scans' splits, which each task has its own share of
/// @param number the stage's position in its plan
/// @param broadcasts by the stage that they come from
/// @param filterKeys the keys of each run-time filter that is worth making
public record StageWork(
        Stage stage,
        int number,
        FunctionContext context,
        Map<Integer, Feed> broadcasts,
        Map<Scan.RuntimeFilter, Feed> filterKeys,
        Outlet outlet,
        boolean profiled)
        implements Serializable {}
