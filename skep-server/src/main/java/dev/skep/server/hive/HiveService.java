package dev.skep.server.hive;

import static dev.skep.server.hive.Statuses.answer;
import static dev.skep.server.hive.Statuses.perform;

import dev.skep.ScriptStatement;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users.User;
import dev.skep.server.session.Operation;
import dev.skep.server.session.RemoteSession;
import dev.skep.server.session.Sessions;
import dev.skep.server.transport.Service;
import dev.skep.setting.Settings;
import dev.skep.syntax.Describe;
import dev.skep.syntax.Parser;
import dev.skep.syntax.SessionStatement;
import dev.skep.syntax.Show;
import dev.skep.syntax.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TCancelDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TDownloadDataReq;
import org.apache.hive.service.rpc.thrift.TDownloadDataResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TGetDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenReq;
import org.apache.hive.service.rpc.thrift.TRenewDelegationTokenResp;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.hive.service.rpc.thrift.TUploadDataReq;
import org.apache.hive.service.rpc.thrift.TUploadDataResp;
import org.apache.thrift.TApplicationException;
import org.jspecify.annotations.Nullable;

/// HiveServer2's calls, for one connection.
public final class HiveService extends MetadataCalls {
    /// Hive compiles a statement before it answers, and clients expect those errors at once. Most statements end
    /// within this time, which also spares their clients a round of polling.
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    /// Clients poll without a pause, and rely on the server to wait.
    private static final Duration POLL_WAIT = Duration.ofMillis(500);

    private static final int LOG_FETCH = 1;

    private final SessionCalls sessionCalls;

    private HiveService(Sessions sessions, SessionCalls sessionCalls) {
        super(sessions);
        this.sessionCalls = sessionCalls;
    }

    public static Service of(Sessions sessions) {
        return (@Nullable User user) -> {
            var calls = new SessionCalls(sessions, user);
            return new Service.Connection(
                    new TCLIService.Processor<>(new HiveService(sessions, calls)), calls::closeAll);
        };
    }

    private Operation operation(TOperationHandle handle) {
        return sessions.operation(Handles.of(handle.getOperationId()));
    }

    @Override
    public TOpenSessionResp OpenSession(TOpenSessionReq request) {
        return answer(status -> new TOpenSessionResp(status, SessionCalls.NEWEST), () -> sessionCalls.open(request));
    }

    @Override
    public TCloseSessionResp CloseSession(TCloseSessionReq request) {
        return perform(TCloseSessionResp::new, () -> sessionCalls.close(request.getSessionHandle()));
    }

    @Override
    public TSetClientInfoResp SetClientInfo(TSetClientInfoReq request) {
        return perform(TSetClientInfoResp::new, () -> session(request.getSessionHandle()));
    }

    @Override
    public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
        return answer(TExecuteStatementResp::new, () -> {
            RemoteSession session = session(request.getSessionHandle());
            String sql = request.getStatement();
            Map<String, String> overlay = Objects.requireNonNullElse(request.getConfOverlay(), Map.of());
            Operation operation = sessions.start(
                    session,
                    watch -> session.local().execute(sql, overlay, watch),
                    Duration.ofSeconds(Math.clamp(request.getQueryTimeout(), 0, Integer.MAX_VALUE)));
            boolean hasRows = settle(operation, request.isRunAsync() ? FIRST_WAIT : UNTIL_DONE)
                    ? operation.hasRows()
                    : willHaveRows(sql);
            var response = new TExecuteStatementResp(Statuses.success());
            response.setOperationHandle(new TOperationHandle(
                    Handles.toThrift(operation.handle()), TOperationType.EXECUTE_STATEMENT, hasRows));
            return response;
        });
    }

    /// Python's clients believe the handle, which is sent before a slow statement has said.
    private static boolean willHaveRows(String sql) {
        try {
            List<ScriptStatement> pieces = ScriptStatement.split(sql.replaceAll("\\$\\{[^}$ ]+}", "x"));
            return !pieces.isEmpty()
                    && switch (Parser.statement(pieces.getFirst().text(), 1, Settings.DEFAULTS)) {
                        case Statement.Select _,
                                Statement.Explain _,
                                Show _,
                                Describe _,
                                SessionStatement.ShowSetting _,
                                SessionStatement.ShowSettings _,
                                SessionStatement.ListResources _,
                                SessionStatement.Dfs _ -> true;
                        default -> false;
                    };
        } catch (SkepException | StackOverflowError _) {
            return true;
        }
    }

    @Override
    public TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
        return answer(TGetOperationStatusResp::new, () -> {
            Operation operation = operation(request.getOperationHandle());
            operation.await(POLL_WAIT);
            return Replies.status(operation, request.isGetProgressUpdate());
        });
    }

    @Override
    public TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
        return answer(TGetResultSetMetadataResp::new, () -> {
            Operation operation = operation(request.getOperationHandle());
            var response = new TGetResultSetMetadataResp(Statuses.success());
            response.setSchema(Schemas.of(
                    operation.columns(),
                    TProtocolVersion.findByValue(operation.session().protocolVersion())));
            return response;
        });
    }

    @Override
    public TFetchResultsResp FetchResults(TFetchResultsReq request) {
        return answer(TFetchResultsResp::new, () -> {
            Operation operation = operation(request.getOperationHandle());
            boolean fromFirst = request.getOrientation() == TFetchOrientation.FETCH_FIRST;
            if (!fromFirst && request.getOrientation() != TFetchOrientation.FETCH_NEXT) {
                throw SkepException.notSupported("The fetch orientation " + request.getOrientation());
            }
            // An empty page would mean the end.
            long maxRows = request.getMaxRows() > 0 ? request.getMaxRows() : Long.MAX_VALUE;
            return request.getFetchType() == LOG_FETCH
                    ? Replies.log(operation, maxRows, fromFirst)
                    : Replies.rows(operation, maxRows, fromFirst);
        });
    }

    @Override
    public TCancelOperationResp CancelOperation(TCancelOperationReq request) {
        return perform(
                TCancelOperationResp::new,
                () -> operation(request.getOperationHandle()).cancel());
    }

    @Override
    public TCloseOperationResp CloseOperation(TCloseOperationReq request) {
        return perform(TCloseOperationResp::new, () -> sessions.close(operation(request.getOperationHandle())));
    }

    @Override
    public TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
        return new TGetQueryIdResp(
                Handles.of(request.getOperationHandle().getOperationId()).toString());
    }

    @Override
    public TGetDelegationTokenResp GetDelegationToken(TGetDelegationTokenReq request) {
        return new TGetDelegationTokenResp(Statuses.failure(SkepException.notSupported("A delegation token")));
    }

    @Override
    public TCancelDelegationTokenResp CancelDelegationToken(TCancelDelegationTokenReq request) {
        return new TCancelDelegationTokenResp(Statuses.failure(SkepException.notSupported("A delegation token")));
    }

    @Override
    public TRenewDelegationTokenResp RenewDelegationToken(TRenewDelegationTokenReq request) {
        return new TRenewDelegationTokenResp(Statuses.failure(SkepException.notSupported("A delegation token")));
    }

    @Override
    public TUploadDataResp UploadData(TUploadDataReq request) throws TApplicationException {
        throw new TApplicationException(TApplicationException.UNKNOWN_METHOD, "UploadData is not supported.");
    }

    @Override
    public TDownloadDataResp DownloadData(TDownloadDataReq request) throws TApplicationException {
        throw new TApplicationException(TApplicationException.UNKNOWN_METHOD, "DownloadData is not supported.");
    }
}
