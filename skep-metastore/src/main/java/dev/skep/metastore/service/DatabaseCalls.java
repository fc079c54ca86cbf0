package dev.skep.metastore.service;

import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.command.Ddl;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.metastore.records.FromThrift;
import dev.skep.metastore.records.ToThrift;
import dev.skep.storage.Locations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The calls on databases.
final class DatabaseCalls {
    private final Served served;

    DatabaseCalls(Served served) {
        this.served = served;
    }

    public List<String> getAllDatabases() {
        return served.catalog().databaseNames();
    }

    public List<String> getDatabases(@Nullable String pattern) {
        return getAllDatabases().stream()
                .filter(Served.matching(Served.databaseName(pattern)))
                .toList();
    }

    public org.apache.hadoop.hive.metastore.api.Database getDatabase(String name) {
        return ToThrift.database(served.database(name));
    }

    public void createDatabase(org.apache.hadoop.hive.metastore.api.Database record) {
        Database sent = FromThrift.database(record);
        String name = Served.validName(sent.name());
        served.commit(edit -> {
            if (served.catalog().database(name) != null) {
                throw new SkepException(ErrorCode.ALREADY_EXISTS, "Database " + name + " already exists");
            }
            String location = sent.location().isEmpty()
                    ? Locations.child(served.warehouse().location(), name + ".db")
                    : sent.location();
            boolean isNew = served.storage().stat(location) == null;
            edit.makeFolder(location);
            edit.apply(new Change.PutDatabase(new Database(
                    name, sent.comment(), location, managedLocation(sent), sent.owner(), sent.properties(), isNew)));
        });
    }

    private @Nullable String managedLocation(Database sent) {
        return sent.managedLocation() instanceof String location ? served.reachable(location) : null;
    }

    public void alterDatabase(String name, org.apache.hadoop.hive.metastore.api.Database record) {
        Database sent = FromThrift.database(record);
        served.commit(edit -> {
            Database old = served.database(name);
            boolean stays = sent.location().isEmpty() || sent.location().equals(old.location());
            edit.apply(new Change.PutDatabase(new Database(
                    old.name(),
                    sent.comment(),
                    stays ? old.location() : served.reachable(sent.location()),
                    sent.managedLocation() == null ? old.managedLocation() : managedLocation(sent),
                    sent.owner(),
                    sent.properties(),
                    stays && old.ownsFolder())));
        });
    }

    public void dropDatabase(String sent, boolean deleteData, boolean cascade) {
        String name = served.database(sent).name();
        if (deleteData || name.equals(Database.DEFAULT)) {
            served.run("DROP DATABASE " + Ddl.quoteName(name) + (cascade ? " CASCADE" : ""));
            return;
        }
        served.commit(edit -> {
            for (String table : served.catalog().tableNames(name)) {
                if (!cascade) {
                    throw Ddl.invalid("Database " + name + " is not empty. One or more tables exist.");
                }
                edit.apply(new Change.DropTable(served.table(name, table)));
            }
            edit.apply(new Change.DropDatabase(name));
        });
    }
}
