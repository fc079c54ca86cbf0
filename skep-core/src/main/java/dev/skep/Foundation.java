package dev.skep;

import dev.skep.catalog.Store;
import dev.skep.catalog.Stores;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.LocalFiles;
import dev.skep.storage.Storage;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What a warehouse stands on. A sandbox and a dry run bring their own, to keep statements from real data.
///
/// @param root the warehouse's location
/// @param guard makes, of the real storage as a session's settings reach it, the one that its statements use
/// @param store opens the catalog and the journal, given the real storage
/// @param engine runs every plan whatever `skep.engine` says, or is null
record Foundation(
        String root,
        UnaryOperator<Storage> guard,
        Function<Storage, Store> store,
        LocalFiles localFiles,
        @Nullable Scheduler engine) {
    static Foundation real(String root, String catalogUrl, UnaryOperator<Storage> guard) {
        Stores.prepare(catalogUrl, root);
        return new Foundation(root, guard, real -> Stores.open(catalogUrl, root, real), LocalFiles.OF_PROCESS, null);
    }
}
