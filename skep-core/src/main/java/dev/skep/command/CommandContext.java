package dev.skep.command;

import dev.skep.catalog.Catalog;
import dev.skep.commit.Edit;
import dev.skep.commit.Snapshot;
import dev.skep.commit.Transaction;
import dev.skep.format.FormatContext;
import dev.skep.function.FunctionContext;
import dev.skep.operator.Environment;
import dev.skep.scheduler.Scheduler;
import dev.skep.session.SessionState;
import dev.skep.setting.Settings;
import dev.skep.storage.Storage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What one statement runs with. The session closes the transaction once the statement's rows have been read.
///
/// A statement that fails with `CONFLICT` is run again from its start, with a new context.
///
/// @param engine gives the scheduler that `skep.engine` names
/// @param environment reads through the transaction's snapshot, and knows of a cancel
/// @param functionContext fixed for the statement
/// @param notices takes lines for the user that are not rows, such as what an INSERT wrote
/// @param plans null unless someone wants the statement's plans measured
public record CommandContext(
        SessionState session,
        Transaction transaction,
        Supplier<Scheduler> engine,
        Environment environment,
        FunctionContext functionContext,
        Consumer<String> notices,
        @Nullable PlanLog plans) {
    /// With the session's temporary tables.
    public Catalog catalog() {
        return session.catalog();
    }

    public Scheduler scheduler() {
        return engine.get();
    }

    public Snapshot snapshot() {
        return transaction.snapshot();
    }

    public Storage storage() {
        return environment.storage();
    }

    public Settings settings() {
        return functionContext.settings();
    }

    public void notice(String text) {
        notices.accept(text);
    }

    /// See [Transaction#commit].
    public void commit(Consumer<Edit> plan) {
        transaction.commit(plan);
    }

    /// The statement's start, in seconds since 1970.
    public long now() {
        return functionContext.now().getEpochSecond();
    }

    public CommandContext withSettings(Settings settings) {
        var changed = new FunctionContext(
                settings,
                functionContext.now(),
                functionContext.seed(),
                functionContext.user(),
                functionContext.database());
        return new CommandContext(session, transaction, engine, environment, changed, notices, plans);
    }

    public CommandContext withNotices(Consumer<String> reader) {
        return new CommandContext(session, transaction, engine, environment, functionContext, reader, plans);
    }

    public FormatContext formatContext() {
        return new FormatContext(storage(), environment.memory(), environment.cache());
    }
}
