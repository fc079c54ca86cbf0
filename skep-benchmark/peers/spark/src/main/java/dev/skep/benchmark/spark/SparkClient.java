package dev.skep.benchmark.spark;

import dev.skep.benchmark.worker.Client;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

public final class SparkClient implements Client {
    private final SparkSession spark;

    public SparkClient(String home) {
        int cores = Runtime.getRuntime().availableProcessors();
        spark = SparkSession.builder()
                .master(System.getProperty("spark.master", "local[" + cores + "]"))
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "WARN")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.local.dir", home + "/spill")
                .config("spark.sql.warehouse.dir", home + "/warehouse")
                .config("spark.sql.shuffle.partitions", 2L * cores)
                .config("spark.sql.autoBroadcastJoinThreshold", "32m")
                .config("spark.sql.sources.parallelPartitionDiscovery.threshold", 1_000_000)
                .config("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", 2)
                .config("spark.hadoop.fs.file.impl", PlainFileSystem.class.getName())
                .getOrCreate();
    }

    @Override
    public List<List<String>> execute(String sql) {
        return spark.sql(sql).collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> Objects.toString(row.get(column), "NULL"))
                        .toList())
                .toList();
    }
}
