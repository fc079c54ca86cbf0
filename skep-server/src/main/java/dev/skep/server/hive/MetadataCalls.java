package dev.skep.server.hive;

import static dev.skep.server.hive.Listings.pattern;
import static dev.skep.server.hive.Statuses.answer;

import dev.skep.error.SkepException;
import dev.skep.server.hive.Listings.Listing;
import dev.skep.server.session.Operation;
import dev.skep.server.session.RemoteSession;
import dev.skep.server.session.Sessions;
import java.sql.DatabaseMetaData;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetCatalogsResp;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceResp;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasResp;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesResp;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesResp;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoReq;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;

/// The half of HiveServer2's calls that list what the warehouse holds.
abstract class MetadataCalls implements TCLIService.Iface {
    static final Duration UNTIL_DONE = Duration.ofDays(1);

    final Sessions sessions;

    MetadataCalls(Sessions sessions) {
        this.sessions = sessions;
    }

    RemoteSession session(TSessionHandle handle) {
        return sessions.session(Handles.of(handle.getSessionId()));
    }

    /// Waits for the operation, and answers whether it has finished. One that has failed is closed.
    boolean settle(Operation operation, Duration patience) {
        boolean settled = operation.await(patience);
        if (operation.failure() instanceof SkepException failure) {
            sessions.close(operation);
            throw failure;
        }
        return settled;
    }

    @Override
    public TGetInfoResp GetInfo(TGetInfoReq request) {
        return answer(
                status -> new TGetInfoResp(status, TGetInfoValue.stringValue("")),
                () -> new TGetInfoResp(
                        Statuses.success(), Listings.info(request.getInfoType(), session(request.getSessionHandle()))));
    }

    private <T> T list(
            TSessionHandle handle,
            TOperationType type,
            Function<TStatus, T> newResponse,
            BiConsumer<T, TOperationHandle> setHandle,
            Listing listing) {
        return answer(newResponse, () -> {
            RemoteSession session = session(handle);
            Operation operation = sessions.start(session, _ -> Listings.rows(session.local(), listing), Duration.ZERO);
            settle(operation, UNTIL_DONE);
            T response = newResponse.apply(Statuses.success());
            setHandle.accept(response, new TOperationHandle(Handles.toThrift(operation.handle()), type, true));
            return response;
        });
    }

    @Override
    public TGetTypeInfoResp GetTypeInfo(TGetTypeInfoReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_TYPE_INFO,
                TGetTypeInfoResp::new,
                TGetTypeInfoResp::setOperationHandle,
                DatabaseMetaData::getTypeInfo);
    }

    @Override
    public TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_CATALOGS,
                TGetCatalogsResp::new,
                TGetCatalogsResp::setOperationHandle,
                DatabaseMetaData::getCatalogs);
    }

    @Override
    public TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_TABLE_TYPES,
                TGetTableTypesResp::new,
                TGetTableTypesResp::setOperationHandle,
                DatabaseMetaData::getTableTypes);
    }

    @Override
    public TGetSchemasResp GetSchemas(TGetSchemasReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_SCHEMAS,
                TGetSchemasResp::new,
                TGetSchemasResp::setOperationHandle,
                all -> all.getSchemas(null, pattern(request.getSchemaName())));
    }

    @Override
    public TGetTablesResp GetTables(TGetTablesReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_TABLES,
                TGetTablesResp::new,
                TGetTablesResp::setOperationHandle,
                all -> all.getTables(
                        null,
                        pattern(request.getSchemaName()),
                        pattern(request.getTableName()),
                        Listings.tableTypes(request.getTableTypes())));
    }

    @Override
    public TGetColumnsResp GetColumns(TGetColumnsReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_COLUMNS,
                TGetColumnsResp::new,
                TGetColumnsResp::setOperationHandle,
                all -> all.getColumns(
                        null,
                        pattern(request.getSchemaName()),
                        pattern(request.getTableName()),
                        pattern(request.getColumnName())));
    }

    @Override
    public TGetFunctionsResp GetFunctions(TGetFunctionsReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.GET_FUNCTIONS,
                TGetFunctionsResp::new,
                TGetFunctionsResp::setOperationHandle,
                all -> all.getFunctions(null, null, pattern(request.getFunctionName())));
    }

    @Override
    public TGetPrimaryKeysResp GetPrimaryKeys(TGetPrimaryKeysReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.UNKNOWN,
                TGetPrimaryKeysResp::new,
                TGetPrimaryKeysResp::setOperationHandle,
                all -> all.getPrimaryKeys(
                        null, request.getSchemaName(), Objects.requireNonNullElse(request.getTableName(), "")));
    }

    @Override
    public TGetCrossReferenceResp GetCrossReference(TGetCrossReferenceReq request) {
        return list(
                request.getSessionHandle(),
                TOperationType.UNKNOWN,
                TGetCrossReferenceResp::new,
                TGetCrossReferenceResp::setOperationHandle,
                all -> all.getCrossReference(
                        null,
                        request.getParentSchemaName(),
                        request.getParentTableName(),
                        null,
                        request.getForeignSchemaName(),
                        request.getForeignTableName()));
    }
}
