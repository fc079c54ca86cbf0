package dev.skep.metastore.service;

import dev.skep.error.SkepException;
import dev.skep.layout.PartitionNames;
import dev.skep.metastore.records.FromThrift;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AddPartitionsResult;
import org.apache.hadoop.hive.metastore.api.AlterDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsResponse;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.AlterTableResponse;
import org.apache.hadoop.hive.metastore.api.AppendPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.CreateDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.DropDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsResult;
import org.apache.hadoop.hive.metastore.api.DropTableRequest;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsRequest;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsResponse;
import org.apache.hadoop.hive.metastore.api.GetDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.GetFieldsRequest;
import org.apache.hadoop.hive.metastore.api.GetFieldsResponse;
import org.apache.hadoop.hive.metastore.api.GetFunctionsRequest;
import org.apache.hadoop.hive.metastore.api.GetFunctionsResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionNamesPsResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByFilterRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesResult;
import org.apache.hadoop.hive.metastore.api.GetPartitionsFilterSpec;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsPsWithAuthResponse;
import org.apache.hadoop.hive.metastore.api.GetPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsResponse;
import org.apache.hadoop.hive.metastore.api.GetSchemaRequest;
import org.apache.hadoop.hive.metastore.api.GetSchemaResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesResult;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionFilterMode;
import org.apache.hadoop.hive.metastore.api.PartitionListComposingSpec;
import org.apache.hadoop.hive.metastore.api.PartitionSpec;
import org.apache.hadoop.hive.metastore.api.PartitionsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsResponse;
import org.apache.hadoop.hive.metastore.api.RenamePartitionRequest;
import org.apache.hadoop.hive.metastore.api.RenamePartitionResponse;
import org.apache.hadoop.hive.metastore.api.TruncateTableRequest;
import org.apache.hadoop.hive.metastore.api.TruncateTableResponse;
import org.jspecify.annotations.Nullable;

/// Hive 4 sends most calls as one request record. Each is unpacked here into the older call that it stands for.
record RequestForms(
        DatabaseCalls databases,
        FunctionCalls functions,
        TableCalls tables,
        PartitionReads reads,
        PartitionWrites writes) {
    public void createDatabaseReq(CreateDatabaseRequest request) {
        if (request.getType() == DatabaseType.REMOTE) {
            throw SkepException.notSupported("A remote database");
        }
        var record = new Database(
                request.getDatabaseName(), request.getDescription(), request.getLocationUri(), request.getParameters());
        record.setOwnerName(request.getOwnerName());
        record.setOwnerType(request.getOwnerType());
        record.setManagedLocationUri(request.getManagedLocationUri());

        databases.createDatabase(record);
    }

    public Database getDatabaseReq(GetDatabaseRequest request) {
        return databases.getDatabase(request.getName());
    }

    public GetDatabaseObjectsResponse getDatabasesReq(GetDatabaseObjectsRequest request) {
        return new GetDatabaseObjectsResponse(databases.getDatabases(request.getPattern()).stream()
                .map(databases::getDatabase)
                .toList());
    }

    public void alterDatabaseReq(AlterDatabaseRequest request) {
        databases.alterDatabase(request.getOldDbName(), request.getNewDb());
    }

    public void dropDatabaseReq(DropDatabaseRequest request) {
        if (!request.isIgnoreUnknownDb()
                || databases.getAllDatabases().contains(Served.databaseName(request.getName()))) {
            databases.dropDatabase(request.getName(), request.isDeleteData(), request.isCascade());
        }
    }

    public GetFunctionsResponse getFunctionsReq(GetFunctionsRequest request) {
        List<String> names = functions.getFunctions(request.getDbName(), request.getPattern());
        var response = new GetFunctionsResponse();
        response.setFunction_names(names);
        response.setFunctions(names.stream()
                .map(name -> functions.getFunction(request.getDbName(), name))
                .toList());
        return response;
    }

    public GetTableResult getTableReq(GetTableRequest request) {
        return new GetTableResult(tables.table(request.getDbName(), request.getTblName()));
    }

    public GetTablesResult getTableObjectsByNameReq(GetTablesRequest request) {
        return new GetTablesResult(tables.tables(
                request.getDbName(),
                request.isSetTablesPattern()
                        ? tables.getTables(request.getDbName(), request.getTablesPattern())
                        : FromThrift.list(request.getTblNames())));
    }

    public GetFieldsResponse getFieldsReq(GetFieldsRequest request) {
        return new GetFieldsResponse(tables.getFields(request.getDbName(), request.getTblName()));
    }

    public GetSchemaResponse getSchemaReq(GetSchemaRequest request) {
        return new GetSchemaResponse(tables.getSchema(request.getDbName(), request.getTblName()));
    }

    public void createTableReq(CreateTableRequest request) {
        tables.createTableWithConstraints(
                request.getTable(),
                request.getPrimaryKeys(),
                request.getForeignKeys(),
                request.getUniqueConstraints(),
                request.getNotNullConstraints(),
                request.getDefaultConstraints(),
                request.getCheckConstraints());
    }

    public AlterTableResponse alterTableReq(AlterTableRequest request) {
        // Table formats that commit through the metastore count on this being checked and changed at once.
        if (request.isSetExpectedParameterKey()) {
            throw SkepException.notSupported("Altering a table only if a parameter has an expected value");
        }
        tables.alterTableWithEnvironmentContext(
                request.getDbName(), request.getTableName(), request.getTable(), request.getEnvironmentContext());
        return new AlterTableResponse();
    }

    public TruncateTableResponse truncateTableReq(TruncateTableRequest request) {
        tables.truncateTable(request.getDbName(), request.getTableName(), request.getPartNames());
        return new TruncateTableResponse();
    }

    public void dropTableReq(DropTableRequest request) {
        tables.dropTable(request.getDbName(), request.getTableName(), request.isDeleteData());
    }

    public GetPartitionResponse getPartitionReq(GetPartitionRequest request) {
        return new GetPartitionResponse(
                reads.getPartition(request.getDbName(), request.getTblName(), request.getPartVals()));
    }

    public PartitionsResponse getPartitionsReq(PartitionsRequest request) {
        return new PartitionsResponse(
                reads.getPartitions(request.getDbName(), request.getTblName(), request.getMaxParts()));
    }

    public List<String> fetchPartitionNamesReq(PartitionsRequest request) {
        return reads.getPartitionNames(request.getDbName(), request.getTblName(), request.getMaxParts());
    }

    public GetPartitionNamesPsResponse getPartitionNamesPsReq(GetPartitionNamesPsRequest request) {
        return new GetPartitionNamesPsResponse(reads.getPartitionNamesPs(
                request.getDbName(),
                request.getTblName(),
                FromThrift.list(request.getPartValues()),
                request.getMaxParts()));
    }

    public GetPartitionsPsWithAuthResponse getPartitionsPsWithAuthReq(GetPartitionsPsWithAuthRequest request) {
        return new GetPartitionsPsWithAuthResponse(
                request.isSetPartNames()
                        ? reads.getPartitionsByNames(request.getDbName(), request.getTblName(), request.getPartNames())
                        : reads.getPartitionsPs(
                                request.getDbName(),
                                request.getTblName(),
                                FromThrift.list(request.getPartVals()),
                                request.getMaxParts()));
    }

    public List<Partition> getPartitionsByFilterReq(GetPartitionsByFilterRequest request) {
        return reads.getPartitionsByFilter(
                request.getDbName(), request.getTblName(), request.getFilter(), request.getMaxParts());
    }

    public GetPartitionsByNamesResult getPartitionsByNamesReq(GetPartitionsByNamesRequest request) {
        return new GetPartitionsByNamesResult(reads.getPartitionsByNames(
                request.getDb_name(), request.getTbl_name(), FromThrift.list(request.getNames())));
    }

    /// The partitions come whole, whichever of their fields were asked for.
    public GetPartitionsResponse getPartitionsWithSpecs(GetPartitionsRequest request) {
        String database = request.getDbName();
        String table = request.getTblName();
        GetPartitionsFilterSpec filter =
                Objects.requireNonNullElseGet(request.getFilterSpec(), GetPartitionsFilterSpec::new);
        List<String> terms = FromThrift.list(filter.getFilters());
        List<Partition> found =
                switch (Objects.requireNonNullElse(filter.getFilterMode(), PartitionFilterMode.BY_VALUES)) {
                    case BY_NAMES -> reads.getPartitionsByNames(database, table, terms);
                    case BY_VALUES -> reads.getPartitionsPs(database, table, terms, PartitionReads.ALL);
                    case BY_EXPR ->
                        reads.getPartitionsByFilter(
                                database,
                                table,
                                terms.stream().map(term -> "(" + term + ")").collect(Collectors.joining(" and ")),
                                PartitionReads.ALL);
                };
        var spec = new PartitionSpec(database, table, "");
        spec.setPartitionList(new PartitionListComposingSpec(found));
        return new GetPartitionsResponse(List.of(spec));
    }

    public AddPartitionsResult addPartitionsReq(AddPartitionsRequest request) {
        List<Partition> parts = withColumns(request.getParts(), request.getPartitionColSchema());
        var response = new AddPartitionsResult();
        response.setPartitions(writes.add(request.getDbName(), request.getTblName(), parts, request.isIfNotExists()));
        response.setPartitionColSchema(request.getPartitionColSchema());
        return response;
    }

    public Partition appendPartitionReq(AppendPartitionsRequest request) {
        return writes.appendPartition(
                request.getDbName(),
                request.getTableName(),
                request.isSetPartVals() ? request.getPartVals() : PartitionNames.values(request.getName()));
    }

    public AlterPartitionsResponse alterPartitionsReq(AlterPartitionsRequest request) {
        writes.alterPartitions(
                request.getDbName(),
                request.getTableName(),
                withColumns(request.getPartitions(), request.getPartitionColSchema()));
        return new AlterPartitionsResponse();
    }

    /// A client may send the columns once for all partitions.
    private static List<Partition> withColumns(List<Partition> partitions, @Nullable List<FieldSchema> shared) {
        if (shared != null) {
            partitions.forEach(partition -> partition.getSd().setCols(shared));
        }
        return partitions;
    }

    public RenamePartitionResponse renamePartitionReq(RenamePartitionRequest request) {
        writes.renamePartition(
                request.getDbName(), request.getTableName(), request.getPartVals(), request.getNewPart());
        return new RenamePartitionResponse();
    }

    public boolean dropPartitionReq(DropPartitionRequest request) {
        return writes.dropPartition(
                request.getDbName(),
                request.getTblName(),
                request.isSetPartVals() ? request.getPartVals() : PartitionNames.values(request.getPartName()),
                request.isDeleteData());
    }

    public DropPartitionsResult dropPartitionsReq(DropPartitionsRequest request) {
        if (!request.getParts().isSetNames()) {
            throw SkepException.notSupported("Choosing partitions by Hive's serialized expressions");
        }
        String database = request.getDbName();
        String table = request.getTblName();
        List<String> names = request.getParts().getNames();
        if (!request.isIfExists()) {
            names.forEach(name -> reads.getPartitionByName(database, table, name));
        }
        List<Partition> found = reads.getPartitionsByNames(database, table, names);
        writes.drop(database, table, found.stream().map(Partition::getValues).toList(), request.isDeleteData());
        var response = new DropPartitionsResult();
        response.setPartitions(found);
        return response;
    }
}
