package dev.skep.metastore.service;

import dev.skep.catalog.Table;
import dev.skep.command.Ddl;
import dev.skep.layout.PartitionNames;
import dev.skep.metastore.records.ToThrift;
import dev.skep.predicate.Range;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/// The calls that find partitions. A negative `most` means all.
final class PartitionReads {
    static final short ALL = -1;

    private final Served served;

    PartitionReads(Served served) {
        this.served = served;
    }

    public Partition getPartition(String database, String name, List<String> values) {
        Table table = served.table(database, name);
        return ToThrift.partition(table, served.partition(table, values));
    }

    public Partition getPartitionWithAuth(
            String database, String name, List<String> values, @Nullable String user, @Nullable List<String> groups) {
        return getPartition(database, name, values);
    }

    public Partition getPartitionByName(String database, String name, String partition) {
        return getPartition(database, name, PartitionNames.values(partition));
    }

    public List<Partition> getPartitionsByNames(String database, String name, List<String> partitions) {
        Table table = served.table(database, name);
        return partitions.stream()
                .map(PartitionNames::values)
                .filter(values -> values.size() == table.partitionColumns().size())
                .flatMap(values -> Stream.ofNullable(served.catalog().partition(table, values)))
                .map(partition -> ToThrift.partition(table, partition))
                .toList();
    }

    public List<Partition> getPartitions(String database, String name, short most) {
        return getPartitionsPs(database, name, List.of(), most);
    }

    public List<Partition> getPartitionsWithAuth(
            String database, String name, short most, @Nullable String user, @Nullable List<String> groups) {
        return getPartitions(database, name, most);
    }

    public List<Partition> getPartitionsPs(String database, String name, List<String> prefix, short most) {
        Table table = served.table(database, name);
        return find(table, startingWith(table, prefix), most)
                .map(each -> ToThrift.partition(table, each))
                .toList();
    }

    public List<Partition> getPartitionsPsWithAuth(
            String database,
            String name,
            List<String> prefix,
            short most,
            @Nullable String user,
            @Nullable List<String> groups) {
        return getPartitionsPs(database, name, prefix, most);
    }

    public List<String> getPartitionNames(String database, String name, short most) {
        return getPartitionNamesPs(database, name, List.of(), most);
    }

    public List<String> getPartitionNamesPs(String database, String name, List<String> prefix, short most) {
        Table table = served.table(database, name);
        return find(table, startingWith(table, prefix), most)
                .map(each -> PartitionNames.of(table.partitionColumns(), each.values()))
                .toList();
    }

    public List<Partition> getPartitionsByFilter(String database, String name, String filter, short most) {
        Table table = served.table(database, name);
        return find(table, PartitionFilter.parse(filter, table.partitionColumns()), most)
                .map(each -> ToThrift.partition(table, each))
                .toList();
    }

    public int getNumPartitionsByFilter(String database, String name, String filter) {
        Table table = served.table(database, name);
        return (int) find(table, PartitionFilter.parse(filter, table.partitionColumns()), ALL)
                .count();
    }

    /// Any value will do, since names are escaped.
    public boolean partitionNameHasValidCharacters(List<String> values, boolean throwIfNot) {
        return true;
    }

    public List<String> partitionNameToVals(String partition) {
        return partition.isEmpty() ? List.of() : PartitionNames.values(partition);
    }

    private Stream<dev.skep.catalog.Partition> find(Table table, PartitionChoice wanted, int most) {
        return served.catalog().partitions(table, wanted.bounds()).stream()
                .filter(partition -> wanted.test().test(partition.values()))
                .limit(most < 0 ? Long.MAX_VALUE : most);
    }

    /// An empty value stands for any.
    private static PartitionChoice startingWith(Table table, List<String> prefix) {
        if (prefix.size() > table.partitionColumns().size()) {
            throw Ddl.invalid("Incorrect number of partition values: " + prefix);
        }
        return PartitionChoice.allOf(IntStream.range(0, prefix.size())
                .filter(i -> !prefix.get(i).isEmpty())
                .mapToObj(i -> PartitionChoice.bounded(
                        values -> prefix.get(i).equals(values.get(i)),
                        i,
                        table.partitionColumns().get(i).type(),
                        prefix.get(i),
                        Range::point))
                .toList());
    }
}
