package dev.skep.commit;

import dev.skep.storage.FileEntry;
import dev.skep.storage.Storage;
import java.util.List;

/// What a folder holds just before a commit.
///
/// @param exists false for an object store's folder that holds nothing, even if it has a mark
record Contents(boolean exists, List<FileEntry> children) {
    static Contents of(String folder, Storage storage) {
        if (storage.objects(folder) == null) {
            return storage.stat(folder) == null
                    ? new Contents(false, List.of())
                    : new Contents(true, storage.list(folder));
        }
        List<FileEntry> children = storage.list(folder);
        return new Contents(!children.isEmpty(), children);
    }
}
