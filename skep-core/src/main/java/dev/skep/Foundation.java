package dev.skep;

import dev.skep.catalog.Store;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.LocalFiles;
import dev.skep.storage.Storage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a warehouse stands on. A sandbox and a dry run bring their own, to keep statements from real data.
///
/// @param root the warehouse's folder in `storage`
/// @param store opens the catalog and the journal
/// @param engine runs every plan whatever `skep.engine` says, or is null
record Foundation(
        String root,
        Storage storage,
        Supplier<Store> store,
        LocalFiles localFiles,
        @Nullable Scheduler engine) {}
