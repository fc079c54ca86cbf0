package dev.skep.jdbc;

import dev.skep.Session;
import dev.skep.Warehouse;
import java.util.HashMap;
import java.util.Map;

/// Shares one [Warehouse] among the connections to a folder, so that a pool has one memory budget and one cache.
final class OpenWarehouses {
    private static final class Shared {
        final Warehouse warehouse;
        int users;

        Shared(Warehouse warehouse) {
            this.warehouse = warehouse;
        }
    }

    /// A session, and what to run once, to give it back.
    record Lease(Session session, Runnable release) {}

    private final Map<SkepUrl, Shared> open = new HashMap<>();

    /// Some settings size what a warehouse shares, so connections share one only if their settings are equal.
    synchronized Lease lease(SkepUrl url) {
        Shared shared = open.computeIfAbsent(url, _ -> new Shared(Warehouse.open(url.location(), url.settings())));
        Session session = shared.warehouse.session();
        shared.users++;
        return new Lease(session, () -> {
            try {
                session.close();
            } finally {
                release(url, shared);
            }
        });
    }

    private synchronized void release(SkepUrl url, Shared shared) {
        if (--shared.users == 0) {
            open.remove(url);
            shared.warehouse.close();
        }
    }
}
