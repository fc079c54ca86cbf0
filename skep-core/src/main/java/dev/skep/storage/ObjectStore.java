package dev.skep.storage;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One bucket or container, as its service's own calls show it. [ObjectStorage] makes files and folders of that.
///
/// Thread-safe. Each call retries what may pass, and then fails with a message that holds no secret:
/// `AccessDeniedException` for a refusal, and `NoSuchFileException` for what is not there.
public interface ObjectStore extends AutoCloseable {
    /// An object or, if `key` ends with a slash, a folder.
    ///
    /// @param modifiedSeconds whole seconds, on which listings and single look-ups agree
    /// @param version the ETag, without quotes
    /// @param origin what [#copy] noted on it. Listings may leave it out.
    record Item(
            String key,
            long length,
            long modifiedSeconds,
            String version,
            @Nullable String origin) {
        public static Item folder(String key) {
            return new Item(key, 0, 0, "", null);
        }

        public boolean isFolder() {
            return key.endsWith("/");
        }
    }

    /// @param next what asks for the following page, or null after the last
    record Page(List<Item> items, @Nullable String next) {}

    /// Null if no object has this key.
    @Nullable
    Item head(String key) throws IOException;

    /// At most `limit` of the keys that start with `prefix`, and perhaps none although more pages follow.
    ///
    /// @param deep false to give one folder for all the keys that agree up to their next slash
    Page list(String prefix, boolean deep, @Nullable String page, int limit) throws IOException;

    /// Fills `target` from `position`. An object of another version counts as missing.
    void read(String key, String version, long position, byte[] target) throws IOException;

    /// Makes or replaces an object, or marks a folder.
    void put(String key, byte[] bytes, int length) throws IOException;

    /// Answers the id of a new upload, which shows nowhere until it is completed. Ids hold no white space.
    String startUpload(String key) throws IOException;

    /// Answers the part's id. Parts are numbered from 1.
    String uploadPart(String key, String upload, int number, byte[] bytes, int length) throws IOException;

    /// Makes the object appear, whole.
    void completeUpload(String key, String upload, List<String> parts) throws IOException;

    /// Frees the parts of unfinished uploads, where the service would otherwise keep them.
    void abortUploads(String prefix, Predicate<String> keys) throws IOException;

    /// Makes or replaces the object `to`, whole or not at all, and notes `origin` on it.
    void copy(Item from, String to, String origin) throws IOException;

    /// Removes objects and the marks of folders. Missing ones are no error.
    void delete(List<String> keys) throws IOException;

    @Override
    void close();
}
