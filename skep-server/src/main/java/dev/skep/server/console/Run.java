package dev.skep.server.console;

import dev.skep.Result;
import dev.skep.RowSource;
import dev.skep.Watch;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.server.session.Operation;
import dev.skep.server.session.RemoteSession;
import dev.skep.server.session.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A script that runs on one of the server's workers, whether or not a page is watching, and what it has given so far.
/// Thread-safe.
final class Run {
    /// A status waits this long for the end, so that a quick statement takes one call.
    private static final Duration PATIENCE = Duration.ofMillis(200);

    /// A plan names every file that it read, so a long script keeps only its last statements'.
    private static final int PLANS_KEPT = 100;

    interface Listener {
        /// Called after each statement that succeeds.
        void finished(Outcome outcome);
    }

    /// @param statement the one that is running or was last, from 0
    /// @param sql how that one starts
    /// @param range where that one is in the script
    /// @param progress that statement's, from 0 to 1
    /// @param outcomes from the one that was asked for
    /// @param place what the failure is about
    record Status(
            int run,
            Operation.State state,
            int statement,
            int statements,
            String sql,
            Script.Range range,
            double progress,
            long millis,
            String database,
            List<Outcome.Summary> outcomes,
            @Nullable Problem failure,
            Script.@Nullable Range place) {}

    private final int id;
    private final List<Script.Piece> pieces;
    private final Sessions sessions;
    private final RemoteSession session;
    private final Spool spool;
    private final Listener listener;
    private final List<Outcome> outcomes = new ArrayList<>();
    private final Operation operation;
    private volatile int current;

    Run(int id, Script script, Sessions sessions, RemoteSession session, Spool spool, Listener listener) {
        this.id = id;
        this.pieces = script.pieces();
        this.sessions = sessions;
        this.session = session;
        this.spool = spool;
        this.listener = listener;
        operation = sessions.start(session, this::runAll, Duration.ZERO);
    }

    private RowSource runAll(Watch watch) {
        watch.measurePlans();
        for (int i = 0; i < pieces.size(); i++) {
            // A statement that runs no plan never asks whether it is wanted.
            if (watch.isCancelled()) {
                throw new SkepException(ErrorCode.CANCELLED, "The script was cancelled.");
            }
            current = i;
            Instant start = Instant.now();
            session.local().run(pieces.get(i).statement(), result -> take(result, watch, start), watch);
        }
        return RowSource.of(List.of(), List.of());
    }

    private void take(Result result, Watch watch, Instant start) {
        var outcome = new Outcome(pieces.get(current), result, spool, start);
        synchronized (outcomes) {
            outcomes.add(outcome);
            if (outcomes.size() > PLANS_KEPT) {
                outcomes.get(outcomes.size() - PLANS_KEPT - 1).forgetPlans();
            }
        }
        outcome.fill(result, watch);
        sessions.counters().rows().add(outcome.rowCount());
        listener.finished(outcome);
    }

    int id() {
        return id;
    }

    boolean isRunning() {
        return !operation.state().isOver();
    }

    /// @param since how many outcomes the page has for good
    Status status(int since) {
        operation.await(PATIENCE);
        Operation.State state = operation.state();
        int statement = current;
        Script.Piece piece = pieces.get(statement);
        SkepException failure = state.isOver() ? operation.failure() : null;
        List<Outcome.Summary> summaries;
        synchronized (outcomes) {
            summaries = outcomes.stream().skip(since).map(Outcome::summary).toList();
        }
        return new Status(
                id,
                state,
                statement,
                pieces.size(),
                piece.beginning(),
                piece.range(),
                operation.progress(),
                (state.isOver() ? operation.completedMillis() : System.currentTimeMillis()) - operation.startedMillis(),
                session.local().currentDatabase(),
                summaries,
                failure == null ? null : Problem.of(failure),
                failure == null ? null : ErrorPlace.of(failure, piece));
    }

    Outcome outcome(int index) {
        synchronized (outcomes) {
            if (index >= outcomes.size()) {
                throw Refusal.notFound("The run has no such result.");
            }
            return outcomes.get(index);
        }
    }

    /// Returns once it has stopped. What it has committed and the rows that it has given stay.
    void cancel() {
        operation.cancel();
    }

    void close() {
        sessions.close(operation);
        spool.release();
    }
}
