package dev.skep.cli;

import dev.skep.DryRun;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.cli.dryrun.DryRunReport;
import dev.skep.cli.ingest.Ingest;
import dev.skep.cli.process.Arguments.UsageException;
import dev.skep.cli.process.Interruption;
import dev.skep.cli.process.Streams;
import dev.skep.cli.script.Ending;
import dev.skep.cli.script.PipedScript;
import dev.skep.cli.script.Reporting;
import dev.skep.cli.script.Reporting.Audience;
import dev.skep.cli.script.RowFormat;
import dev.skep.cli.script.Script;
import dev.skep.cli.script.ScriptRunner;
import dev.skep.cli.shell.Shell;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One run of a command that needs a warehouse.
record Invocation(Options options, Streams streams, boolean asHive, ExitStatus status) {
    private static final String DEFAULT_WAREHOUSE = "warehouse";
    /// Hive heads the columns of `SELECT *` with `table.column`, which helps neither a reader nor a JSON key.
    private static final String QUALIFIED_NAMES = "hive.resultset.use.unique.column.names";

    /// Gives the exit status.
    int run() throws IOException, UsageException {
        // Read first, so that a mistyped file name makes no warehouse.
        List<Script> initScripts = initFiles().stream().map(Script::read).toList();
        Script script = options.sql != null ? new Script(null, options.sql, 1) : null;
        try {
            script = options.file != null ? Script.read(options.file) : script;
        } catch (SkepException e) {
            streams.err().println("FAILED: " + e.getMessage());
            return status.ofUnreadableScript();
        }
        if (options.dryRun) {
            return dryRun(initScripts, script) ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
        }
        try (Warehouse warehouse = Warehouse.open(location(), options.settings);
                Session session = warehouse.session();
                var interruption = new Interruption(warehouse::close, streams.err())) {
            prepare(session);
            for (Script init : initScripts) {
                int ended = status.of(new ScriptRunner(session, streams, Reporting.QUIET).run(init));
                if (ended != ExitStatus.SUCCESS) {
                    return ended;
                }
            }
            switch (options.command) {
                case DEMO -> Demo.run(warehouse.location(), session, streams);
                case INGEST -> new Ingest(options.ingest, streams, options.silent).run(session, interruption);
                default -> {
                    return status.of(runStatements(script, warehouse, session));
                }
            }
            return ExitStatus.SUCCESS;
        }
    }

    private void prepare(Session session) {
        options.variables.forEach(session::define);
        if (options.database != null) {
            session.use(options.database);
        }
    }

    private boolean dryRun(List<Script> initScripts, @Nullable Script script) throws IOException, UsageException {
        if (script == null && streams.terminal()) {
            throw new UsageException("--dry-run needs -e, -f or a pipe.");
        }
        var scripts = new ArrayList<>(initScripts);
        scripts.add(script != null ? script : Script.read(streams.in()));
        try (DryRun run = DryRun.open(location(), options.settings);
                var _ = new Interruption(run::close, streams.err())) {
            prepare(run.session());
            return new DryRunReport(streams, options.verbose).check(run, scripts, options.silent);
        }
    }

    /// Without `-i`, Hive runs the `.hiverc` files.
    private List<Path> initFiles() {
        var files = new ArrayList<>(options.initFiles);
        if (asHive && files.isEmpty()) {
            for (String variable : List.of("HIVE_CONF_DIR", "HOME")) {
                if (streams.environment().get(variable) instanceof String folder
                        && Files.isRegularFile(Path.of(folder, ".hiverc"))) {
                    files.add(Path.of(folder, ".hiverc"));
                }
            }
        }
        return files;
    }

    /// Schedulers start each job in a folder of its own, which they then delete: no place for a warehouse.
    private String location() {
        if (options.warehouse == null
                && asHive
                && !Files.isDirectory(Path.of(DEFAULT_WAREHOUSE))
                && streams.environment().get("HOME") instanceof String home) {
            return Path.of(home, DEFAULT_WAREHOUSE).toString();
        }
        return Objects.requireNonNullElse(options.warehouse, DEFAULT_WAREHOUSE);
    }

    private Ending runStatements(@Nullable Script script, Warehouse warehouse, Session session) throws IOException {
        boolean interactive = script == null && streams.terminal();
        Reporting reporting = reporting(interactive ? Audience.SHELL : asHive ? Audience.HIVE : Audience.SCRIPT);
        if (reporting.format() != RowFormat.HIVE && session.setting(QUALIFIED_NAMES) == null) {
            session.set(QUALIFIED_NAMES, "false");
        }
        if (interactive) {
            Shell.start(warehouse, session, streams, reporting);
            return Ending.FINISHED;
        }
        var runner = new ScriptRunner(session, streams, reporting);
        return script == null ? PipedScript.run(streams.in(), runner) : runner.run(script);
    }

    private Reporting reporting(Audience audience) {
        RowFormat byDefault = streams.terminal() && audience != Audience.HIVE ? RowFormat.TABLE : RowFormat.HIVE;
        return new Reporting(
                Objects.requireNonNullElse(options.format, byDefault),
                !options.keepFormulas,
                audience,
                options.silent,
                options.verbose);
    }
}
