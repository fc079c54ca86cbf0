package dev.skep.spark.executor;

import dev.skep.spark.bridge.TaskHost;
import dev.skep.spark.wire.Parcel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Finds this executor's copies of the driver's files.
record ShippedFiles(TaskHost host) {
    List<String> paths(Parcel.Bundle bundle) {
        if (!bundle.shipped()) {
            return bundle.paths();
        }
        var copies = new ArrayList<String>();
        for (String path : bundle.paths()) {
            Path copy = host.folder(bundle.archive())
                    .resolve(Parcel.Bundle.folderOf(copies.size()))
                    .resolve(Path.of(path).getFileName());
            copies.add(copy.toAbsolutePath().toString());
        }
        return copies;
    }

    /// A path that the driver could not ship stays as it is, so that an error names it as the user did.
    String find(Map<String, Parcel.Bundle> files, String path) {
        Parcel.Bundle bundle = files.get(path);
        if (bundle == null || !bundle.shipped()) {
            return path;
        }
        String copy = paths(bundle).getFirst();
        // An archive does not keep a script's permissions.
        var _ = Path.of(copy).toFile().setExecutable(true);
        return copy;
    }
}
