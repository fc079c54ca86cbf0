package dev.skep.catalog;

import dev.skep.catalog.jdbc.PostgresStore;
import dev.skep.catalog.jdbc.SqliteStore;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.plugin.Plugins;
import java.nio.file.Path;
import java.util.Optional;

/// Opens the store that `skep.catalog` names.
public final class Stores {
    /// The SQLite file in the warehouse.
    public static final String EMBEDDED = "embedded";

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

    /// @param home Skep's own folder in the warehouse, which exists
    /// @param root the warehouse's folder
    public static Store open(String url, Path home, String root) {
        if (url.equals(EMBEDDED)) {
            return new SqliteStore(home, root);
        }
        if (url.startsWith(PostgresStore.PREFIX)) {
            return new PostgresStore(url, home, root);
        }
        Optional<CatalogProvider> provider = url.contains("://")
                ? Plugins.find(CatalogProvider.class, "metastore", found -> url.startsWith(found.scheme() + ":"))
                : Optional.empty();
        if (provider.isPresent()) {
            CatalogProvider.Connected catalog = provider.get().open(url);
            try {
                return new Split(catalog, new SqliteStore(home, root));
            } catch (RuntimeException e) {
                catalog.close();
                throw e;
            }
        }
        // The rest of the URL may hold a password.
        throw new SkepException(
                ErrorCode.INVALID_SETTING,
                "There is no kind of catalog whose URL starts with '" + url.split("[/?@]", 2)[0] + "'.",
                "Give " + EMBEDDED + ", jdbc:postgresql://HOST/DATABASE or, with skep-metastore on the class path,"
                        + " thrift://HOST:PORT.");
    }
}
