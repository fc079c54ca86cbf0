package dev.skep.cloud.azure;

import dev.skep.cloud.ClientSettings;
import dev.skep.cloud.Libraries;
import dev.skep.storage.Failures;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.StorageProvider;
import java.util.Map;
import java.util.Set;

/// Every scheme goes to the account's Blob endpoint, which serves accounts with and without a hierarchical namespace.
public final class AzureProvider implements StorageProvider {
    @Override
    public Set<String> schemes() {
        return Set.of("abfs", "abfss", "wasb", "wasbs");
    }

    @Override
    public Client open(String root, Map<String, String> values) {
        var container = Container.of(root, values);
        ClientSettings settings = container.settings();
        return new ObjectStorage(
                root,
                Failures.call("reach", root, () -> Libraries.call(() -> new BlobStore(container))),
                settings.number("list.max.results", 5000, 1),
                settings.number("write.request.size", 8 << 20, 16 << 10));
    }
}
