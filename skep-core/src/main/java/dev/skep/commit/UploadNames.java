package dev.skep.commit;

import dev.skep.layout.DataFiles;
import dev.skep.storage.Locations;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/// In an object store a task uploads each file straight to its place, under a name that no other attempt has. The
/// staging folder lies in the folder that the files are bound for, and their names hold its token, by which the
/// uploads that were never committed are found.
public final class UploadNames {
    static final String STAGING = ".skep-staging-";

    private UploadNames() {}

    /// Tokens start with the time, so that a bucket's files sort in the order of their statements.
    static String newStaging(String location) {
        String time = Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
        return Locations.child(
                location,
                STAGING
                        + time
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()));
    }

    static String token(String staging) {
        return Locations.name(staging).substring(STAGING.length());
    }

    /// @param partition the folders of the dynamic partition columns, or empty
    /// @param unique sets the file apart from the statement's others
    public static String path(String staging, String partition, int bucket, String unique, String extension) {
        String name = DataFiles.name(Math.max(bucket, 0), "_" + token(staging) + "_" + unique + extension);
        return Locations.child(Locations.parent(staging), partition.isEmpty() ? name : partition + "/" + name);
    }
}
