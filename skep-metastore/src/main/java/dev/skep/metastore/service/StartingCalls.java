package dev.skep.metastore.service;

import dev.skep.metastore.records.FromThrift;
import dev.skep.metastore.records.ToThrift;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GetCatalogsResponse;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/// The calls that clients make on connecting and before a statement, whatever it is.
record StartingCalls(Served served) {
    public List<String> setUgi(String user, @Nullable List<String> groups) {
        return Stream.concat(FromThrift.list(groups).stream(), Stream.of(user)).toList();
    }

    public String getConfigValue(String name, @Nullable String byDefault) {
        return Objects.requireNonNullElse(byDefault, "");
    }

    /// The settings that clients may read and change choose among Hive's own ways to query its database.
    public String getMetaConf(String name) {
        return "";
    }

    public void setMetaConf(String name, String value) {}

    public void flushCache() {}

    public String getMetastoreDbUuid() {
        return UUID.nameUUIDFromBytes(served.warehouse().location().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    public GetCatalogsResponse getCatalogs() {
        return new GetCatalogsResponse(List.of(ToThrift.CATALOG));
    }

    /// Skep has no materialized views.
    public List<Table> getAllMaterializedViewObjectsForRewriting() {
        return List.of();
    }

    public List<String> getMaterializedViewsForRewriting(String database) {
        return List.of();
    }
}
