package dev.skep.sandbox;

import dev.skep.session.LocalFiles;
import dev.skep.storage.Locations;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// The real files that a test can see: its code, and whatever it names by a relative path. An absolute path that a
/// script brings from production finds nothing, whatever this machine has there.
public final class SandboxFiles implements LocalFiles {
    private static final Pattern FROM_FIRST_WILDCARD = Pattern.compile("[^/]*[*?\\[{].*");

    private final OverlayStorage storage;
    private volatile Path first = Path.of("");

    public SandboxFiles(OverlayStorage storage) {
        this.storage = storage;
    }

    /// Has relative paths tried in `folder` before the working folder.
    public void lookFirstIn(Path folder) {
        first = folder;
    }

    @Override
    public String absolute(String relative) {
        String plain = FROM_FIRST_WILDCARD.matcher(relative).replaceFirst("");
        Path start = (new File(first.toAbsolutePath().toFile(), plain).exists() ? first : Path.of("")).toAbsolutePath();
        storage.show(Locations.normalize(start + "/" + plain));
        return start + "/" + relative;
    }

    @Override
    public void useProgram(String path) {
        storage.show(path);
    }
}
