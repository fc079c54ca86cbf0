package dev.skep.server.console;

import dev.skep.Result;
import dev.skep.Watch;
import dev.skep.plan.Explanation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/// What one statement of a run gave. Its worker fills it while other threads look.
final class Outcome {
    /// @param sql its start
    /// @param rows those given so far
    /// @param written the rows that it wrote
    /// @param complete whether it has ended, and with all its rows
    record Summary(
            String sql,
            Script.Range range,
            List<Browse.Field> columns,
            long rows,
            long written,
            boolean complete,
            double millis,
            List<String> notices,
            boolean planned) {}

    private final Script.Piece piece;
    private final SpooledRows rows;
    private final long written;
    private final Instant started;
    private volatile List<String> notices;
    private volatile List<Explanation> plans = List.of();
    private volatile Duration elapsed = Duration.ZERO;

    Outcome(Script.Piece piece, Result result, Spool spool, Instant started) {
        this.piece = piece;
        this.rows = new SpooledRows(result.columns(), spool);
        this.written = result.updateCount();
        this.notices = result.notices();
        this.started = started;
    }

    void fill(Result result, Watch watch) {
        try {
            rows.fill(result);
        } finally {
            elapsed = Duration.between(started, Instant.now());
            result.close();
            notices = result.notices();
            plans = watch.plans();
        }
    }

    Instant started() {
        return started;
    }

    boolean hasRows() {
        return !rows.columns().isEmpty();
    }

    long rowCount() {
        return rows.count();
    }

    SpooledRows rows() {
        if (!hasRows()) {
            throw Refusal.notFound("That statement gives no rows.");
        }
        return rows;
    }

    List<String> notices() {
        return notices;
    }

    List<Explanation> plans() {
        return plans;
    }

    void forgetPlans() {
        plans = List.of();
    }

    Summary summary() {
        boolean complete = rows.isComplete();
        return new Summary(
                piece.beginning(),
                piece.range(),
                Browse.Field.of(rows.columns()),
                rows.count(),
                written,
                complete,
                elapsed.toNanos() / 1e6,
                notices,
                !plans.isEmpty());
    }
}
