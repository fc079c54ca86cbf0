package dev.skep.spark.driver;

import dev.skep.catalog.Table;
import dev.skep.format.FormatSpec;
import dev.skep.function.FunctionSource;
import dev.skep.plan.Aggregate;
import dev.skep.plan.Expr;
import dev.skep.plan.Node;
import dev.skep.plan.Scan;
import dev.skep.plan.Window;
import dev.skep.plan.Write;
import dev.skep.setting.Settings;
import dev.skep.spark.application.Shipping;
import dev.skep.spark.executor.LocalReads;
import dev.skep.spark.wire.Assignment;
import dev.skep.spark.wire.Parcel;
import dev.skep.spark.wire.StageWork;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Serializes a job's work, and ships whatever it turns out to name: users' functions, local files, and the clients of
/// remote storage.
final class Packing {
    private final Jobs jobs;
    private final Shipping shipping;
    private final Storage storage;
    private final Set<String> functionNames = new HashSet<>();
    private final List<Expr.Call> calls = new ArrayList<>();
    private final Map<String, Parcel.Bundle> files = new HashMap<>();
    private final byte[] work;
    private boolean remote;

    Packing(StageWork work, List<Assignment> assignments, Jobs jobs) {
        this.jobs = jobs;
        shipping = jobs.application().shipping();
        storage = jobs.run().environment().storage();
        if (work.stage().root() instanceof Write write) {
            reach(write.stagingFolder());
            noteSchema(write.spec());
        }
        for (Assignment task : assignments) {
            task.paths().forEach(this::reach);
            task.splits().forEach(split -> noteSchema(split.spec()));
        }
        this.work = Wire.write(work, this::note);
    }

    private void noteSchema(FormatSpec spec) {
        remote |= spec.property(Table.AVRO_SCHEMA_URL) instanceof String url && isRemote(url);
    }

    private static boolean isRemote(String path) {
        return Locations.scheme(path) instanceof String scheme && !scheme.equals("file");
    }

    /// A server confines its sessions to some folders, and executors know nothing of that.
    private void reach(String path) {
        storage.requireReach(path);
        remote |= isRemote(path);
    }

    private Object note(Object part) {
        switch (part) {
            case Expr.Call call -> {
                functionNames.add(call.function());
                calls.add(call);
            }
            case Aggregate.Call call -> functionNames.add(call.function());
            case Window.Call call -> functionNames.add(call.function());
            case Node.Generate generate -> functionNames.add(generate.function());
            default -> {}
        }
        var _ = LocalReads.relocate(part, path -> {
            if (new File(path).exists()) {
                files.computeIfAbsent(path, _ -> shipping.bundle(List.of(path)));
            }
            return path;
        });
        return switch (part) {
            case Scan scan -> scan.withoutSlices();
            case Settings settings when remote -> Credentials.filledFrom(System.getenv(), settings);
            default -> part;
        };
    }

    /// Every call of a scalar function in the stage.
    List<Expr.Call> calls() {
        return calls;
    }

    /// The archives that make the engine's class path.
    List<String> engine() {
        return shipping.engine(remote);
    }

    byte[] parcel() {
        var functions = new HashMap<String, Parcel.Function>();
        for (String name : functionNames) {
            if (jobs.run().environment().functions().sourceOf(name) instanceof FunctionSource source) {
                functions.put(
                        name,
                        new Parcel.Function(
                                source.name(),
                                source.className(),
                                shipping.bundle(source.jars()),
                                shipping.bundle(source.libraries())));
            }
        }
        return Wire.write(new Parcel(work, functions, files));
    }
}
