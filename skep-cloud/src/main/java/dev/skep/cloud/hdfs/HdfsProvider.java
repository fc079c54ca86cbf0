package dev.skep.cloud.hdfs;

import dev.skep.storage.StorageProvider;
import java.util.Map;
import java.util.Set;

public final class HdfsProvider implements StorageProvider {
    @Override
    public Set<String> schemes() {
        return Set.of("hdfs");
    }

    @Override
    public Client open(String root, Map<String, String> settings) {
        return new HdfsStorage(root, settings);
    }
}
