package dev.skep.sandbox;

import dev.skep.catalog.Catalog;
import dev.skep.catalog.Journal;
import dev.skep.catalog.Store;

/// A real store's catalog, with all changes to it, and the whole journal, kept in a store that is thrown away.
public final class DraftStore implements Store {
    private final Store real;
    private final Store draft;
    private final Catalog catalog;

    /// Closing this closes both.
    public DraftStore(Store real, Store draft) {
        this.real = real;
        this.draft = draft;
        catalog = new DraftCatalog(real.catalog(), draft.catalog());
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Journal journal() {
        return draft.journal();
    }

    @Override
    public void close() {
        try (real) {
            draft.close();
        }
    }
}
