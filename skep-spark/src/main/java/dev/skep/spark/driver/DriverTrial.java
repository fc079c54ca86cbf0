package dev.skep.spark.driver;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.operator.Environment;
import dev.skep.plan.Node;
import dev.skep.plan.Scan;
import dev.skep.plan.Stage;
import dev.skep.plan.Write;
import dev.skep.spark.executor.OpenStage;
import dev.skep.spark.executor.TaskOutput;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Report;
import dev.skep.spark.wire.StageWork;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Runs a stage of very little input on the driver, where it is done sooner than Spark could launch it. A join or a
/// lateral view may make much of little, so the driver gives up on a stage that turns out long or large.
final class DriverTrial {
    static final OpenStage.Shuffle NO_SHUFFLE = (window, _) -> {
        throw new IllegalStateException("The driver holds no blocks of " + window);
    };

    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private DriverTrial() {}

    /// The driver reads files only for a broadcast, whose rows would pass through it anyway.
    static boolean admits(Stage stage) {
        return stage.nodes().stream().allMatch(node -> switch (node) {
            case Scan scan -> stage.isBroadcast() || scan.slices().isEmpty();
            case Write _, Node.Transform _ -> false;
            default -> true;
        });
    }

    /// A report that carries all the stage's rows, or null if the stage is one for Spark after all.
    static @Nullable Report run(StageWork work, Assignment whole, Environment statement) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        BooleanSupplier late = () -> System.nanoTime() - deadline > 0;
        Environment hurried = statement.within(
                statement.memory(),
                () -> late.getAsBoolean() || statement.cancelled().getAsBoolean());
        try (var stage = new OpenStage(work, statement.memory());
                TaskOutput output = stage.run(whole, hurried, NO_SHUFFLE, () -> {})) {
            Report report = output.summary();
            return report.channels().stream().allMatch(channel -> channel.carried() != null) ? report : null;
        } catch (SkepException e) {
            if (e.code() == ErrorCode.OUT_OF_MEMORY || (e.code() == ErrorCode.CANCELLED && late.getAsBoolean())) {
                return null;
            }
            throw e;
        }
    }
}
