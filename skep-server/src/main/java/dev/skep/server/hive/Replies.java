package dev.skep.server.hive;

import dev.skep.RowSource;
import dev.skep.error.SkepException;
import dev.skep.operator.Progress;
import dev.skep.server.session.Operation;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TStatus;

/// An operation's state, rows and log, as Hive's clients ask for them.
final class Replies {
    private static final List<Column> LOG_COLUMNS = List.of(new Column("operation_log", Type.Simple.STRING));
    /// Beeline lays out exactly nine.
    private static final List<String> PROGRESS_COLUMNS =
            List.of("STAGE", "", "STATUS", "TOTAL", "COMPLETED", "", "PENDING", "", "");

    private static final long SHORT_MILLIS = 500;

    private Replies() {}

    static TGetOperationStatusResp status(Operation operation, boolean withProgress) {
        Operation.State state = operation.state();
        var status = new TGetOperationStatusResp(Statuses.success());
        status.setOperationState(
                switch (state) {
                    case PENDING -> TOperationState.PENDING_STATE;
                    case RUNNING -> TOperationState.RUNNING_STATE;
                    case FINISHED -> TOperationState.FINISHED_STATE;
                    case FAILED -> TOperationState.ERROR_STATE;
                    case CANCELLED -> TOperationState.CANCELED_STATE;
                    case TIMED_OUT -> TOperationState.TIMEDOUT_STATE;
                });
        status.setOperationStarted(operation.startedMillis());
        if (state.isOver()) {
            status.setOperationCompleted(operation.completedMillis());
            status.setHasResultSet(operation.hasRows());
            status.setNumModifiedRows(operation.updateCount());
        }
        if (state.isOver() && operation.failure() instanceof SkepException known) {
            TStatus error = Statuses.failure(known);
            status.setErrorMessage(error.getErrorMessage());
            status.setSqlState(error.getSqlState());
            status.setErrorCode(error.getErrorCode());
        }
        if (withProgress) {
            status.setProgressUpdateResponse(progress(operation, state));
        }
        return status;
    }

    private static TProgressUpdateResp progress(Operation operation, Operation.State state) {
        Progress.State now = operation.stage();
        // Beeline would draw a table for every short statement that was called complete.
        if (now.stages() == 0
                || (state.isOver() && operation.completedMillis() - operation.startedMillis() < SHORT_MILLIS)) {
            return new TProgressUpdateResp(
                    List.of(),
                    List.of(),
                    operation.progress(),
                    state.isOver() ? TJobExecutionStatus.NOT_AVAILABLE : TJobExecutionStatus.IN_PROGRESS,
                    "",
                    operation.startedMillis());
        }
        boolean finished = state == Operation.State.FINISHED;
        int done = finished ? now.slices() : now.slicesDone();
        String stage = (finished ? now.stages() : now.stage() + 1) + "/" + now.stages();
        List<String> row = Stream.of(stage, "", state, now.slices(), done, "", now.slices() - done, "", "")
                .map(String::valueOf)
                .toList();
        return new TProgressUpdateResp(
                PROGRESS_COLUMNS,
                List.of(row),
                operation.progress(),
                state.isOver() ? TJobExecutionStatus.COMPLETE : TJobExecutionStatus.IN_PROGRESS,
                "STAGE: " + stage,
                operation.startedMillis());
    }

    static TFetchResultsResp rows(Operation operation, long maxRows, boolean fromFirst) {
        var page = new Page(operation.columns(), maxRows);
        if (fromFirst && operation.rowsRead() > 0) {
            throw SkepException.notSupported("Fetching a result's rows a second time");
        }
        Operation.Reading reading = operation.read(page::add);
        return response(page, reading.offset(), reading.more());
    }

    static TFetchResultsResp log(Operation operation, long maxRows, boolean fromFirst) {
        var page = new Page(LOG_COLUMNS, maxRows);
        RowSource lines = RowSource.of(
                LOG_COLUMNS,
                operation.readLog(maxRows, fromFirst).stream().map(List::of).toList());
        while (lines.next()) {
            page.add(lines);
        }
        return response(page, 0, false);
    }

    private static TFetchResultsResp response(Page page, long offset, boolean more) {
        var response = new TFetchResultsResp(Statuses.success());
        response.setResults(page.finish(offset));
        response.setHasMoreRows(more);
        return response;
    }
}
