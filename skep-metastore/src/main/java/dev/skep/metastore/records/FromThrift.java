package dev.skep.metastore.records;

import static java.util.Objects.requireNonNullElse;

import dev.skep.catalog.Database;
import dev.skep.catalog.Descriptor;
import dev.skep.catalog.Owner;
import dev.skep.catalog.Partition;
import dev.skep.catalog.QualifiedName;
import dev.skep.catalog.StoredFunction;
import dev.skep.catalog.Table;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.layout.Bucketing;
import dev.skep.layout.StorageFormat;
import dev.skep.storage.Locations;
import dev.skep.type.Column;
import dev.skep.type.TypeParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/// The metastore's records as the catalog's. Any field may be missing; a missing location is empty.
public final class FromThrift {
    private FromThrift() {}

    public static Database database(org.apache.hadoop.hive.metastore.api.Database record) {
        return new Database(
                text(record.getName()).toLowerCase(Locale.ROOT),
                record.getDescription(),
                location(record.getLocationUri()),
                record.isSetManagedLocationUri() ? location(record.getManagedLocationUri()) : null,
                owner(record.getOwnerName(), record.getOwnerType()),
                map(record.getParameters()),
                false);
    }

    public static Table table(org.apache.hadoop.hive.metastore.api.Table record) {
        var name = new QualifiedName(text(record.getDbName()), text(record.getTableName()));
        var properties = new HashMap<>(map(record.getParameters()));
        String viewDatabase = requireNonNullElse(properties.remove(ToThrift.VIEW_DATABASE), name.database());
        String original = text(record.getViewOriginalText());
        var table = new Table(
                name,
                descriptor(null, 1),
                columns(record.getPartitionKeys()),
                properties,
                List.of(),
                "VIRTUAL_VIEW".equals(record.getTableType())
                        ? new Table.View(
                                requireNonNullElse(record.getViewExpandedText(), original), original, viewDatabase)
                        : null,
                owner(record.getOwner(), record.getOwnerType()),
                record.getCreateTime(),
                false);
        table = table.withStorage(descriptor(record.getSd(), table.bucketingVersion()));
        return "EXTERNAL_TABLE".equals(record.getTableType()) && !table.isExternal()
                ? table.withProperty(Table.EXTERNAL, "TRUE")
                : table;
    }

    public static Partition partition(Table table, org.apache.hadoop.hive.metastore.api.Partition record) {
        return new Partition(
                list(record.getValues()),
                record.isSetSd()
                        ? descriptor(record.getSd(), table.bucketingVersion())
                        : table.storage().withLocation(""),
                map(record.getParameters()),
                record.getCreateTime());
    }

    public static StoredFunction function(Function record) {
        return new StoredFunction(
                record.getDbName(),
                record.getFunctionName(),
                record.getClassName(),
                list(record.getResourceUris()).stream()
                        .filter(resource -> resource.getResourceType() == ResourceType.JAR)
                        .map(resource -> location(resource.getUri()))
                        .toList());
    }

    /// A location as `Storage` takes it.
    public static String location(@Nullable String uri) {
        String path = text(uri).replaceFirst("^(?i)file:(//localhost(?=/))?", "");
        if (path.isEmpty()) {
            return path;
        }
        if (!path.startsWith("/") && !path.contains(":/")) {
            throw new SkepException(ErrorCode.INVALID_ARGUMENT, "The location " + uri + " is not absolute.");
        }
        return Locations.normalize(
                path.startsWith("/") || path.contains("://") ? path : path.replaceFirst(":/", ":///"));
    }

    public static <T> List<T> list(@Nullable List<T> list) {
        return requireNonNullElse(list, List.of());
    }

    private static Descriptor descriptor(@Nullable StorageDescriptor sent, int bucketingVersion) {
        StorageDescriptor record = requireNonNullElse(sent, new StorageDescriptor());
        SerDeInfo serde = requireNonNullElse(record.getSerdeInfo(), new SerDeInfo());
        SkewedInfo skew = requireNonNullElse(record.getSkewedInfo(), new SkewedInfo());
        List<Bucketing.SortColumn> order = list(record.getSortCols()).stream()
                .map(key -> new Bucketing.SortColumn(key.getCol(), key.getOrder() == 1))
                .toList();
        return new Descriptor(
                columns(record.getCols()),
                location(record.getLocation()),
                new StorageFormat(
                        text(serde.getSerializationLib()),
                        text(record.getInputFormat()),
                        text(record.getOutputFormat()),
                        map(serde.getParameters())),
                record.getNumBuckets() > 0 && record.getBucketColsSize() > 0
                        ? new Bucketing(record.getBucketCols(), record.getNumBuckets(), bucketingVersion, order)
                        : null,
                skew.getSkewedColNamesSize() == 0
                        ? null
                        : new Descriptor.Skew(
                                skew.getSkewedColNames(),
                                list(skew.getSkewedColValues()),
                                record.isStoredAsSubDirectories()));
    }

    private static List<Column> columns(@Nullable List<FieldSchema> fields) {
        return list(fields).stream()
                .map(field -> new Column(
                        text(field.getName()).toLowerCase(Locale.ROOT),
                        TypeParser.parse(text(field.getType())),
                        field.getComment()))
                .toList();
    }

    private static Owner owner(@Nullable String name, @Nullable PrincipalType type) {
        return new Owner(
                text(name), requireNonNullElse(type, PrincipalType.USER).name());
    }

    private static String text(@Nullable String text) {
        return requireNonNullElse(text, "");
    }

    private static Map<String, String> map(@Nullable Map<String, String> map) {
        return requireNonNullElse(map, Map.of());
    }
}
