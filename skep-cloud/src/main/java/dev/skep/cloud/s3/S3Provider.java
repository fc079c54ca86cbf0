package dev.skep.cloud.s3;

import dev.skep.cloud.ClientSettings;
import dev.skep.cloud.Libraries;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.Failures;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.StorageProvider;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Every scheme takes the `fs.s3a.` settings, and `fs.s3a.bucket.NAME.` for one bucket.
public final class S3Provider implements StorageProvider {
    private static final int LEAST_PART_BYTES = 5 << 20;

    @Override
    public Set<String> schemes() {
        return Set.of("s3", "s3a", "s3n");
    }

    @Override
    public Client open(String root, Map<String, String> values) {
        String bucket = root.substring(root.indexOf("://") + 3, root.length() - 1);
        if (!bucket.matches("[\\w.-]+")) {
            throw new SkepException(
                    ErrorCode.INVALID_ARGUMENT, root + " does not name a bucket.", "Write s3a://BUCKET/PATH.");
        }
        ClientSettings settings = settings(bucket, values);
        return new ObjectStorage(
                root,
                Failures.call("reach", root, () -> Libraries.call(() -> new S3Store(bucket, settings))),
                settings.number("paging.maximum", 1000, 1),
                settings.number("multipart.size", 8 << 20, LEAST_PART_BYTES));
    }

    static ClientSettings settings(String bucket, Map<String, String> values) {
        return new ClientSettings(values, name -> List.of("fs.s3a.bucket." + bucket + "." + name, "fs.s3a." + name));
    }
}
