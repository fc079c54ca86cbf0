package dev.skep.spark.wire;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/// A serialized [StageWork], with what an executor must have at hand to run it.
///
/// @param functions the user's own, by the names that the stage calls them
/// @param files the driver's local files that the stage reads, by their paths there
public record Parcel(byte[] work, Map<String, Function> functions, Map<String, Bundle> files) implements Serializable {
    public record Function(String name, String className, Bundle jars, Bundle libraries) implements Serializable {}

    /// Some of the driver's files and folders.
    ///
    /// @param archive changes whenever they do. The archive of this name has each in a folder named by [#folderOf].
    /// @param shipped false if the tasks run in the driver's process, and use the `paths` as they are
    public record Bundle(String archive, List<String> paths, boolean shipped) implements Serializable {
        public static String folderOf(int position) {
            return "%05d".formatted(position);
        }
    }
}
