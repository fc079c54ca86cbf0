package dev.skep.storage;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.plugin.Plugins;
import dev.skep.setting.HadoopSettings;
import dev.skep.setting.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The local disk and every remote storage, with the clients that have been made for them. Thread-safe.
public final class Storages implements AutoCloseable {
    /// Each change to a setting makes a new client, and a server lives long.
    private static final int MAX_CLIENTS = 256;

    private record Key(String root, Map<String, String> settings) {}

    private final Storage disk = new LocalStorage();
    /// The one that has gone unused the longest is first.
    private final LinkedHashMap<Key, StorageProvider.Client> clients = new LinkedHashMap<>(16, 0.75f, true);

    /// Storage of every kind, reached with the endpoints and credentials in `settings`. No library is loaded until
    /// a path needs it.
    public Storage with(Settings settings) {
        var byRoot = new ConcurrentHashMap<String, Storage>();
        return new ForwardingStorage() {
            @Override
            protected Storage at(String path) {
                return path.startsWith("/")
                        ? disk
                        : byRoot.computeIfAbsent(
                                Locations.root(path),
                                root -> client(new Key(root, HadoopSettings.ofClients(settings))));
            }

            @Override
            public void move(String from, String to) {
                if (Locations.root(from).equals(Locations.root(to))) {
                    super.move(from, to);
                } else {
                    Copier.move(this, from, to);
                }
            }
        };
    }

    private synchronized Storage client(Key key) {
        Storage client = clients.computeIfAbsent(key, _ -> provider(key.root()).open(key.root(), key.settings()));
        if (clients.size() > MAX_CLIENTS) {
            clients.pollFirstEntry().getValue().close();
        }
        return client;
    }

    private static StorageProvider provider(String root) {
        String scheme = Locations.scheme(root);
        return Plugins.find(
                        StorageProvider.class,
                        "cloud",
                        provider -> provider.schemes().contains(scheme))
                .orElseThrow(() -> new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "Storage of the kind " + scheme + ": is not supported, so " + root + " cannot be reached.",
                        "The skep-cloud module serves hdfs, s3, s3a, abfs and wasb. Or map the path to a local folder"
                                + " with SET skep.path.map=PREFIX=FOLDER."));
    }

    @Override
    public synchronized void close() {
        clients.values().forEach(StorageProvider.Client::close);
        clients.clear();
    }
}
