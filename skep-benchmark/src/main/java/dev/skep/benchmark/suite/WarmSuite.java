package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.engine.Contender;
import dev.skep.benchmark.engine.Dialect;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.report.Report;
import dev.skep.benchmark.report.Target;
import dev.skep.benchmark.worker.Measurements;
import dev.skep.benchmark.worker.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/// A suite that repeats statements in a running engine. Tables are written in one process and timed in another, so
/// that first runs and peak memory owe nothing to the loading.
abstract class WarmSuite implements Suite {
    /// `target` is filled by `query`, which reads `source`.
    record Load(Table source, String query, Table target) {
        static Load copy(Table source, Table target) {
            return new Load(source, "SELECT * FROM " + source.name(), target);
        }
    }

    final Workplace place;

    WarmSuite(Workplace place) {
        this.place = place;
    }

    abstract String title();

    /// The tables that `engine` writes before anything is timed. Skep's come first, so peers may read them.
    List<Load> loads(Engine engine) {
        return List.of();
    }

    /// Writes whatever files no engine under test writes.
    void prepare() throws IOException, InterruptedException {}

    /// The tables that `engine`'s tasks read.
    abstract List<Table> tables(Engine engine);

    abstract List<Task> tasks(Engine engine);

    abstract List<Target> targets();

    List<Contender> contenders(Engine engine) {
        return List.of(standard(engine));
    }

    /// The engine with its [#tables] declared.
    final Contender standard(Engine engine) {
        return Contender.of(engine).then(engine.toString(), declarations(engine, tables(engine)));
    }

    static List<String> declarations(Engine engine, List<Table> tables) {
        return tables.stream()
                .flatMap(table -> engine.dialect().declare(table).stream())
                .toList();
    }

    @Override
    public List<Engine> defaultPeers() {
        return List.of(Engine.DUCKDB);
    }

    @Override
    public final Report run(List<Engine> peers) throws IOException, InterruptedException {
        prepare();
        var results = new LinkedHashMap<String, Measurements>();
        for (Engine engine :
                Stream.concat(Stream.of(Engine.SKEP), peers.stream()).toList()) {
            load(engine);
            List<Task> tasks = tasks(engine).stream()
                    .filter(task -> place.only().matcher(task.name()).find())
                    .toList();
            for (Contender contender : contenders(engine)) {
                System.err.println("Timing " + contender.name());
                results.put(contender.name(), place.launcher().run(contender, place.home(engine), tasks));
            }
        }
        return new Report(title(), results, targets());
    }

    /// Times `load`. Its answer is what `check` selects from the table that was written.
    static Task timedLoad(String name, Engine engine, Load load, String check) {
        Dialect dialect = engine.dialect();
        Table target = load.target();
        var after = new ArrayList<>(dialect.declare(target));
        after.add("SELECT " + check + " FROM " + target.name());
        return new Task(
                name, target.folder().toString(), dialect.create(target), dialect.insert(target, load.query()), after);
    }

    final void load(Engine engine) throws IOException, InterruptedException {
        List<String> statements = loading(engine);
        if (!statements.isEmpty()) {
            System.err.println("Writing tables with " + engine);
            place.launcher()
                    .run(Contender.of(engine).then(engine.toString(), statements), place.home(engine), List.of());
        }
    }

    /// Makes the folders of `engine`'s [#loads], and gives the statements that fill them.
    final List<String> loading(Engine engine) throws IOException {
        Dialect dialect = engine.dialect();
        var statements = new ArrayList<String>();
        for (Load load : loads(engine)) {
            Files.createDirectories(load.target().folder());
            statements.addAll(dialect.declare(load.source()));
            statements.addAll(dialect.create(load.target()));
            statements.add(dialect.insert(load.target(), load.query()));
        }
        return statements;
    }
}
