package dev.skep.scheduler;

import dev.skep.operator.Operator;

/// The end of a task's pipeline. Rows pushed outside any slice, as the pipeline finishes, come after those of every
/// slice.
public interface Output extends Operator {
    void startSlice(int number);

    void endSlice();
}
