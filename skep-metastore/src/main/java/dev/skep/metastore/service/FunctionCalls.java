package dev.skep.metastore.service;

import dev.skep.catalog.Change;
import dev.skep.catalog.StoredFunction;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.metastore.records.ToThrift;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.GetAllFunctionsResponse;
import org.jspecify.annotations.Nullable;

/// The calls on stored functions. None adds one, since Skep's own processes would load its jars.
record FunctionCalls(Served served) {
    public GetAllFunctionsResponse getAllFunctions() {
        var response = new GetAllFunctionsResponse();
        response.setFunctions(
                served.catalog().functions().stream().map(ToThrift::function).toList());
        return response;
    }

    public List<String> getFunctions(String database, @Nullable String pattern) {
        return functionsIn(database)
                .map(StoredFunction::name)
                .filter(Served.matching(pattern))
                .toList();
    }

    public Function getFunction(String database, String name) {
        return ToThrift.function(function(database, name));
    }

    public void dropFunction(String database, String name) {
        served.commit(edit -> {
            StoredFunction function = function(database, name);
            edit.apply(new Change.DropFunction(function.database(), function.name()));
        });
    }

    private StoredFunction function(String database, String name) {
        return functionsIn(database)
                .filter(function -> function.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new SkepException(ErrorCode.FUNCTION_NOT_FOUND, "Function " + name + " does not exist"));
    }

    private Stream<StoredFunction> functionsIn(String database) {
        return served.catalog().functions().stream()
                .filter(function -> function.database().equals(Served.databaseName(database)));
    }
}
