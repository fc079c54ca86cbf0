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
    private final OpenStages stages = new OpenStages();

    @Override
    public Output run(byte[] stage, byte[] task, TaskHost host) {
        var fetcher = new Fetcher(host);
        try {
            Assignment assignment = Wire.read(task, Assignment.class);
            return run(stages.lease(assignment.workId(), () -> unpack(stage, host)), assignment, host, fetcher);
        } catch (RuntimeException | Error e) {
            if (!host.isKilled() && !fetcher.hasFailed()) {
                host.ask(Wire.write(Message.Failure.of(e)));
            }
            throw e;
        }
    }

    private Output run(OpenStages.Lease lease, Assignment assignment, TaskHost host, Fetcher fetcher) {
        OpenStages.Unpacked unpacked = lease.unpacked();
        StageWork work = unpacked.stage().work();
        try (var lookup = functions.borrow(unpacked.functions(), new ShippedFiles(host))) {
            Storage storage = TaskStorage.over(storages.with(work.context().settings()), work, assignment, host);
            var environment = new Environment(storage, lookup, memory, cache, host::isKilled);
            return unpacked.stage().run(assignment, environment, fetcher, lease::close);
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    private OpenStages.Unpacked unpack(byte[] bytes, TaskHost host) {
        Parcel parcel = Wire.read(bytes, Parcel.class);
        var files = new ShippedFiles(host);
        StageWork work = Wire.read(
                parcel.work(),
                StageWork.class,
                part -> LocalReads.relocate(part, path -> files.find(parcel.files(), path)));
        return new OpenStages.Unpacked(new OpenStage(work, memory), parcel.functions());
    }
}
