package dev.skep.cli.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;

/// Unpacks SQLite's library into the folder that the argument names. Left in its jar, it would be copied to the
/// temporary folder, and compared, at every start.
public final class NativeLibraries {
    private NativeLibraries() {}

    public static void main(String[] args) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
            if (library == null) {
                throw new IOException("SQLite's driver has no library for this system: " + resource);
            }
            Files.copy(library, Path.of(args[0], name));
        }
    }
}
