package dev.skep.session;

import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.storage.Copier;
import dev.skep.storage.Failures;
import dev.skep.storage.ForwardingStorage;
import dev.skep.storage.LocalStorage;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/// Fetches a session's remote jars and scripts, since programs run from the local disk. Thread-safe.
public final class LocalCopies implements AutoCloseable {
    private final Function<Settings, Storage> storage;
    private final Supplier<Settings> settings;
    private final Map<String, String> copies = new HashMap<>();
    private final List<String> folders = new ArrayList<>();

    LocalCopies(Function<Settings, Storage> storage, Supplier<Settings> settings) {
        this.storage = storage;
        this.settings = settings;
    }

    /// `path` if it is local, or else a copy of the same name, which lasts as long as the session.
    public synchronized String of(String path) {
        return Locations.scheme(path) == null ? path : copies.computeIfAbsent(path, this::fetch);
    }

    /// The copy that has been made of `path`, or else `path`.
    public synchronized String existing(String path) {
        return copies.getOrDefault(path, path);
    }

    private String fetch(String path) {
        String parent = settings.get().get(SkepSettings.SPILL_DIRECTORY);
        String folder = Failures.call(
                        "make a folder in", parent, () -> Files.createTempDirectory(Path.of(parent), "skep-"))
                .toAbsolutePath()
                .toString();
        folders.add(folder);
        String copy = Locations.child(folder, Locations.name(path));
        // The session's own storage may not reach that folder.
        Storage remote = storage.apply(settings.get());
        Storage disk = new LocalStorage();
        Copier.copy(
                new ForwardingStorage() {
                    @Override
                    protected Storage at(String any) {
                        return Locations.scheme(any) == null ? disk : remote;
                    }
                },
                path,
                copy);
        var _ = Path.of(copy).toFile().setExecutable(true);
        return copy;
    }

    @Override
    public synchronized void close() {
        folders.forEach(new LocalStorage()::delete);
    }
}
