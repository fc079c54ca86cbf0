package dev.skep.storage;

import java.util.Map;
import java.util.Set;

/// Reaches one kind of remote storage. Found by `ServiceLoader`.
public interface StorageProvider {
    /// A client of one file system or bucket.
    interface Client extends Storage, AutoCloseable {
        @Override
        void close();
    }

    /// In lower case.
    Set<String> schemes();

    /// A client for the paths under `root`, or else a `SkepException` that says what is wrong with the settings.
    ///
    /// @param root `scheme://authority/`
    /// @param settings Hadoop's keys, as `core-site.xml` spells them
    Client open(String root, Map<String, String> settings);
}
