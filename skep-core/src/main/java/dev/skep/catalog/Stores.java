package dev.skep.catalog;

import dev.skep.catalog.jdbc.PostgresStore;
import dev.skep.catalog.jdbc.SqliteStore;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.plugin.Plugins;
import dev.skep.storage.Copier;
import dev.skep.storage.LocalStorage;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/// Opens the store that `skep.catalog` names.
public final class Stores {
    /// The SQLite file in the warehouse.
    public static final String EMBEDDED = "embedded";
    /// The folder, in a warehouse, of all that is not tables.
    public static final String HOME = ".skep";
    /// Starts the URL of a SQLite file in a local folder of its own.
    private static final String IN_FOLDER = "sqlite:";

    private record Split(CatalogProvider.Connected catalog, Store local) implements Store {
        @Override
        public Journal journal() {
            return local.journal();
        }

        @Override
        public void close() {
            try (local) {
                catalog.close();
            }
        }
    }

    private Stores() {}

    /// Makes Skep's own folder in a local warehouse, or checks that a remote one has somewhere to keep its locks.
    public static void prepare(String url, String root) {
        if (Locations.scheme(root) == null) {
            new LocalStorage().makeFolders(Locations.child(root, HOME));
        } else if (!url.startsWith(PostgresStore.PREFIX) && !url.startsWith(IN_FOLDER)) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "The warehouse " + root + " is remote, so it cannot hold its own catalog and locks.",
                    "Name them with --catalog: jdbc:postgresql://HOST/DATABASE, or " + IN_FOLDER + "FOLDER if only this"
                            + " machine writes. With a metastore, give a local folder as the warehouse.");
        }
    }

    /// @param root the warehouse's location, for which [#prepare] has been called
    public static Store open(String url, String root, Storage storage) {
        return open(url, root, storage, () -> new SqliteStore(Path.of(root, HOME), root));
    }

    /// As [#open], for reading the catalog alone: nothing is made, and `blank` stands in for what is missing.
    public static Store openExisting(String url, String root, Storage storage, Supplier<Store> blank) {
        boolean missing = (url.startsWith(IN_FOLDER) && !SqliteStore.existsIn(Path.of(folderIn(url))))
                || (url.startsWith(PostgresStore.PREFIX) && !PostgresStore.existsAt(url));
        if (missing) {
            return blank.get();
        }
        return SqliteStore.existsIn(Path.of(root, HOME)) ? open(url, root, storage) : open(url, root, storage, blank);
    }

    private static Store open(String url, String root, Storage storage, Supplier<Store> embedded) {
        if (url.equals(EMBEDDED)) {
            return embedded.get();
        }
        if (url.startsWith(IN_FOLDER)) {
            return inFolder(folderIn(url), root);
        }
        if (url.startsWith(PostgresStore.PREFIX)) {
            return new PostgresStore(url, Locations.child(root, HOME), root, storage);
        }
        Optional<CatalogProvider> provider = url.contains("://")
                ? Plugins.find(CatalogProvider.class, "metastore", found -> url.startsWith(found.scheme() + ":"))
                : Optional.empty();
        if (provider.isPresent()) {
            CatalogProvider.Connected catalog = provider.get().open(url);
            try {
                return new Split(catalog, embedded.get());
            } catch (RuntimeException e) {
                catalog.close();
                throw e;
            }
        }
        // The rest of the URL may hold a password.
        throw new SkepException(
                ErrorCode.INVALID_SETTING,
                "There is no kind of catalog whose URL starts with '" + url.split("[/?@]", 2)[0] + "'.",
                "Give " + EMBEDDED
                        + ", sqlite:FOLDER, jdbc:postgresql://HOST/DATABASE or, with skep-metastore on the class path,"
                        + " thrift://HOST:PORT.");
    }

    private static String folderIn(String url) {
        return Locations.absolute(url.substring(IN_FOLDER.length()));
    }

    /// Locations are relative to the warehouse, so the folder notes whose catalog it holds.
    private static Store inFolder(String folder, String root) {
        Storage disk = new LocalStorage();
        String note = Locations.child(folder, "warehouse");
        if (disk.stat(note) == null) {
            Copier.writeText(disk, note, root + "\n");
        }
        String owner = Copier.readText(disk, note).strip();
        if (!owner.equals(root)) {
            throw new SkepException(
                    ErrorCode.CATALOG,
                    "The catalog belongs to the warehouse " + owner + ", not to " + root + ".",
                    "Give this one a folder of its own or, if the warehouse has moved, correct " + note + ".");
        }
        return new SqliteStore(Path.of(folder), root);
    }
}
