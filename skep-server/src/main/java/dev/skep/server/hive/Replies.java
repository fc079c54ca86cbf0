package dev.skep.server.hive;

import dev.skep.RowSource;
import dev.skep.error.SkepException;
import dev.skep.server.session.Operation;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TStatus;

/// An operation's state, rows and log, as Hive's clients ask for them.
final class Replies {
    private static final List<Column> LOG_COLUMNS = List.of(new Column("operation_log", Type.Simple.STRING));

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
            status.setProgressUpdateResponse(new TProgressUpdateResp(
                    List.of("STATUS"),
                    List.of(List.of(state.name())),
                    operation.progress(),
                    // Beeline draws its bar only for a job that is in progress or complete.
                    state.isOver() ? TJobExecutionStatus.NOT_AVAILABLE : TJobExecutionStatus.IN_PROGRESS,
                    state.name(),
                    operation.startedMillis()));
        }
        return status;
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
