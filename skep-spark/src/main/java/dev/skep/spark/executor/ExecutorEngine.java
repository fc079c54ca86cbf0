package dev.skep.spark.executor;

import dev.skep.format.FileCache;
import dev.skep.memory.MemoryBudget;
import dev.skep.operator.Environment;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.spark.bridge.Engine;
import dev.skep.spark.bridge.TaskHost;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Message;
import dev.skep.spark.wire.Parcel;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.Storage;
import dev.skep.storage.Storages;

/// What an executor keeps from task to task: its budget, its caches, its clients and users' classes.
public final class ExecutorEngine implements Engine {
    private final MemoryBudget memory = new MemoryBudget(Settings.DEFAULTS.get(SkepSettings.MEMORY_LIMIT));
    private final FileCache cache = new FileCache(Settings.DEFAULTS.get(SkepSettings.CACHE_SIZE));
    private final Storages storages = new Storages();
    private final UserFunctions functions = new UserFunctions();
    private final OpenStages stages = new OpenStages(functions::finishInstances);

    @Override
    public Output run(byte[] stage, byte[] task, TaskHost host) {
        var fetcher = new Fetcher(host);
        try {
            Assignment assignment = Wire.read(task, Assignment.class);
            OpenStages.Lease lease = stages.lease(assignment.workId(), () -> open(stage, host));
            OpenStage open = lease.stage();
            Storage storage = TaskStorage.over(open.storage(), open.work(), assignment, host);
            return open.run(assignment, storage, fetcher, host::isKilled, lease::close);
        } catch (RuntimeException | Error e) {
            if (!host.isKilled() && !fetcher.hasFailed()) {
                host.ask(Wire.write(Message.Failure.of(e)));
            }
            throw e;
        }
    }

    private OpenStage open(byte[] bytes, TaskHost host) {
        Parcel parcel = Wire.read(bytes, Parcel.class);
        var files = new ShippedFiles(host);
        StageWork work = Wire.read(
                parcel.work(),
                StageWork.class,
                part -> LocalReads.relocate(part, path -> files.find(parcel.files(), path)));
        Settings settings = work.context().settings();
        return new OpenStage(
                work,
                new Environment(
                        storages.with(settings),
                        functions.lookup(parcel.functions(), files),
                        memory,
                        cache,
                        () -> false));
    }
}
