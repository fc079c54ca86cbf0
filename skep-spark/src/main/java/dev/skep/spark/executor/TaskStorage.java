package dev.skep.spark.executor;

import dev.skep.commit.PinnedStorage;
import dev.skep.plan.Write;
import dev.skep.spark.bridge.TaskHost;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Message;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.ForwardingStorage;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// An executor's own storage, held to what the statement's would allow and find. The driver has passed the task's
/// splits and its staging folder, and is asked about any other path.
final class TaskStorage extends ForwardingStorage {
    private final Storage storage;
    private final TaskHost driver;
    private final Set<String> allowed = ConcurrentHashMap.newKeySet();
    private final @Nullable String staging;

    private TaskStorage(Storage storage, StageWork work, Assignment assignment, TaskHost driver) {
        this.storage = storage;
        this.driver = driver;
        assignment.paths().forEach(allowed::add);
        staging = work.stage().root() instanceof Write write ? write.stagingFolder() : null;
    }

    static Storage over(Storage storage, StageWork work, Assignment assignment, TaskHost driver) {
        return PinnedStorage.asking(
                new TaskStorage(storage, work, assignment, driver), path -> ask(driver, new Message.Locate(path)));
    }

    @Override
    protected Storage at(String path) {
        if (!allowed.contains(path) && !(staging != null && Locations.contains(staging, path))) {
            allowed.addAll(ask(driver, new Message.Reach(path)));
        }
        return storage;
    }

    private static List<String> ask(TaskHost driver, Message question) {
        Message answer = Wire.read(driver.ask(Wire.write(question)), Message.class);
        if (answer instanceof Message.Failure failure) {
            throw failure.exception();
        }
        return ((Message.Paths) answer).paths();
    }
}
