package dev.skep;

import dev.skep.command.stream.JavaValues;
import dev.skep.command.stream.SmallFiles;
import dev.skep.command.stream.Spool;
import dev.skep.command.stream.StreamTarget;
import dev.skep.command.table.StorageClauses;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.layout.StorageFormat;
import dev.skep.storage.Locations;
import dev.skep.type.Column;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Streams rows into a table. They become visible a commit at a time, each commit whole or not at all. Thread-safe.
///
/// A value that does not fit its column is refused by the call that gives it, and the appender goes on. A failed commit
/// loses the rows since the last one, and ends the appender: every later call throws that failure.
public final class Appender implements AutoCloseable {
    /// @param rowLimit commit when this many rows are waiting
    /// @param interval commit this often; null for never by time
    /// @param writer makes the stream exactly-once: the table remembers this id's last committed sequence number
    /// @param lineFormat what [#appendLine] takes, by its name in STORED AS: `TEXTFILE`, `CSV` or `JSONFILE`
    /// @param lineProperties the SerDe properties of that format, such as `field.delim`
    public record Options(
            long rowLimit,
            @Nullable Duration interval,
            @Nullable String writer,
            String lineFormat,
            Map<String, String> lineProperties) {
        /// Commits only when told to.
        public static final Options DEFAULTS = new Options(Long.MAX_VALUE, null, null, "TEXTFILE", Map.of());

        public Options {
            if (rowLimit < 1 || (interval != null && !interval.isPositive())) {
                throw new SkepException(
                        ErrorCode.INVALID_ARGUMENT, "An appender's row limit and interval must be above zero.");
            }
            lineProperties = Map.copyOf(lineProperties);
        }

        public Options withRowLimit(long rows) {
            return new Options(rows, interval, writer, lineFormat, lineProperties);
        }

        public Options withInterval(Duration between) {
            return new Options(rowLimit, between, writer, lineFormat, lineProperties);
        }

        public Options withWriter(String id) {
            return new Options(rowLimit, interval, id, lineFormat, lineProperties);
        }

        public Options withLineFormat(String format, Map<String, String> properties) {
            return new Options(rowLimit, interval, writer, format, properties);
        }
    }

    private final Session session;
    private final Services services;
    private final StreamTarget target;
    private final Options options;
    private final JavaValues javaValues;
    private final StorageFormat lineFormat;
    private final String scratch;
    private final @Nullable ScheduledExecutorService timer;
    private final List<String> notices = new ArrayList<>();
    private @Nullable Spool spool;
    private long waitingRows;
    private long committedRows;
    private long committedSequence;
    private long lastSequence;
    private boolean merging = true;
    private @Nullable SkepException failure;
    private boolean closed;

    Appender(Session session, Services services, StreamTarget target, Options options) {
        this.session = session;
        this.services = services;
        this.target = target;
        this.options = options;
        javaValues = new JavaValues(target.table().toString(), target.columns(), session.zone());
        lineFormat = StorageClauses.ofLines(options.lineFormat(), options.lineProperties());
        committedSequence = session.perform(target::sequence);
        lastSequence = committedSequence;
        scratch = services.committer(session.settings()).newScratch(services.root());
        timer = options.interval() == null ? null : startTimer(options.interval());
    }

    private ScheduledExecutorService startTimer(Duration interval) {
        var started = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("skep-appender").daemon().factory());
        // A failure ends the schedule, and is kept for the next call.
        var _ = started.scheduleWithFixedDelay(
                this::commit, interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
        return started;
    }

    /// What each row holds.
    public List<Column> columns() {
        return target.columns();
    }

    /// Adds a row of Java values, as [Result#get] gives them. Any number will do for a numeric column that can hold
    /// it, and text for any column that is not nested or BINARY.
    public void append(@Nullable Object... values) {
        appendAt(StreamTarget.NO_SEQUENCE, values);
    }

    /// As [#append], for a writer with an id. Sequence numbers start anywhere from 0 and rise, with or without
    /// gaps. A row whose number has been committed or appended already is a retry, and is skipped.
    public synchronized void appendAt(long sequence, @Nullable Object... values) {
        if (isNew(sequence)) {
            @Nullable Object[] row = javaValues.row(values);
            try {
                valueSpool().add(row);
            } catch (RuntimeException e) {
                throw fail(e);
            }
            added(sequence);
        }
    }

    /// Adds one record in the line format, without its line end. It is read, and any fault in it found, at the
    /// commit.
    public void appendLine(byte[] bytes, int start, int end) {
        appendLineAt(StreamTarget.NO_SEQUENCE, bytes, start, end);
    }

    /// As [#appendLine], with a sequence number as for [#appendAt].
    public synchronized void appendLineAt(long sequence, byte[] bytes, int start, int end) {
        if (isNew(sequence)) {
            try {
                lineSpool().add(bytes, start, end);
            } catch (RuntimeException e) {
                throw fail(e);
            }
            added(sequence);
        }
    }

    /// Makes the waiting rows visible and durable.
    public synchronized void commit() {
        requireOpen();
        if (spool == null) {
            return;
        }
        StreamTarget.Committed committed;
        try (Spool rows = spool) {
            spool = null;
            committed = commit(rows);
        } catch (RuntimeException e) {
            throw fail(e);
        }
        waitingRows = 0;
        committedRows += committed.rows();
        committedSequence = lastSequence;
        merge(committed);
    }

    private StreamTarget.Committed commit(Spool rows) {
        var source = rows.finish(session.perform(target::readingProperties));
        try {
            return session.perform(context -> target.commit(source, committedSequence, lastSequence, context));
        } catch (SkepException e) {
            String input = committedRows == 0 ? "the input" : "the input since its row " + committedRows;
            throw new SkepException(e.code(), e.problem().replace(rows.path(), input), e.fix(), e);
        }
    }

    /// The rows are safe by now, so a failure here only ends the merging.
    private void merge(StreamTarget.Committed committed) {
        try {
            if (merging) {
                session.perform(context -> {
                    SmallFiles.merge(target.table(), committed.partitions(), context);
                    return true;
                });
            }
        } catch (SkepException e) {
            if (e.code() != ErrorCode.CONFLICT && e.code() != ErrorCode.CANCELLED) {
                merging = false;
                notices.add("Small files of " + target.table() + " are no longer being merged. " + e.getMessage());
            }
        }
    }

    /// The rows that this appender has committed.
    public synchronized long committedRows() {
        return committedRows;
    }

    /// The writer's last committed sequence number, by this appender or an earlier one; -1 if there is none.
    public synchronized long committedSequence() {
        return committedSequence;
    }

    /// Lines for the user, about what went wrong without harming any row.
    public synchronized List<String> notices() {
        return List.copyOf(notices);
    }

    /// Closes the appender, and discards the rows that are waiting.
    public synchronized void abort() {
        if (closed) {
            return;
        }
        closed = true;
        if (timer != null) {
            timer.shutdown();
        }
        session.forget(this);
        try (Spool _ = spool) {
            spool = null;
        } finally {
            services.committer(session.settings()).deleteScratch(scratch);
        }
    }

    /// Commits the rows that are waiting. It fails if they, or earlier ones, could not be committed.
    @Override
    public synchronized void close() {
        try {
            if (!closed) {
                commit();
            }
        } finally {
            abort();
        }
    }

    private boolean isNew(long sequence) {
        requireOpen();
        if ((options.writer() == null) != (sequence < 0)) {
            throw new SkepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A row has a sequence number, from 0 up, exactly when its appender has a writer id.");
        }
        return sequence < 0 || sequence > lastSequence;
    }

    private void added(long sequence) {
        lastSequence = sequence;
        if (++waitingRows >= options.rowLimit()) {
            commit();
        }
    }

    private Spool.OfValues valueSpool() {
        if (spool instanceof Spool.OfValues values) {
            return values;
        }
        commit();

        var values = new Spool.OfValues(
                Locations.child(scratch, "rows"), Column.types(target.columns()), services.storage(session.settings()));
        spool = values;
        return values;
    }

    private Spool.OfLines lineSpool() {
        if (spool instanceof Spool.OfLines lines) {
            return lines;
        }
        commit();
        var lines =
                new Spool.OfLines(Locations.child(scratch, "rows"), lineFormat, services.storage(session.settings()));
        spool = lines;
        return lines;
    }

    private SkepException fail(RuntimeException cause) {
        failure = SkepException.from(cause);
        return failure;
    }

    private void requireOpen() {
        if (failure != null) {
            // A new exception, since try-with-resources cannot add one to itself.
            throw new SkepException(failure.code(), failure.problem(), failure.fix(), failure);
        }
        if (closed) {
            throw new SkepException(ErrorCode.INVALID_STATEMENT, "The appender is closed.");
        }
    }
}
