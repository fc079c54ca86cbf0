package dev.skep.spark.driver;

import dev.skep.error.SkepException;
import dev.skep.spark.bridge.Job;
import dev.skep.spark.wire.Message;
import dev.skep.spark.wire.Report;
import dev.skep.spark.wire.Wire;
import dev.skep.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Neighbouring tasks of a stage that run as one job, and the one report of each that counts. Thread-safe.
///
/// That is the last to arrive before the job ends, as Spark keeps that attempt's blocks. A write's files are published
/// by the manifest in it, so those of every other attempt stay unseen in the staging folder.
final class Wave implements Job.Listener {
    /// The channel of a task's rows. Those of its key columns follow.
    static final int ROWS = 0;

    private record Repeat(int task, byte[] report) {}

    /// @param storage the statement's, which answers tasks' questions
    /// @param firstReport told of each task, by its place in the wave, when it first succeeds
    /// @param fatal told of a failure that no other attempt can mend
    /// @param interchangeable whether the blocks that two attempts shuffled may be mixed
    record Hooks(
            Storage storage,
            IntConsumer firstReport,
            Consumer<SkepException> fatal,
            BiPredicate<Report, Report> interchangeable) {}

    private final Hooks hooks;
    private final AtomicReferenceArray<byte[]> arrived;
    /// Reports that came after the job had ended, when others may already have read the blocks of an earlier
    /// attempt.
    private final ConcurrentLinkedQueue<Repeat> repeats = new ConcurrentLinkedQueue<>();

    private volatile @Nullable Job job;
    private volatile @Nullable List<Report> reports;
    private volatile @Nullable SkepException lastFailure;
    private boolean sealed;

    Wave(int tasks, Hooks hooks) {
        this.hooks = hooks;
        arrived = new AtomicReferenceArray<>(tasks);
    }

    void runsAs(Job submitted) {
        job = submitted;
    }

    static Wave ranOnDriver(Report report, Storage storage) {
        var wave = new Wave(1, new Hooks(storage, _ -> {}, _ -> {}, (_, _) -> true));
        wave.reports = List.of(report);
        return wave;
    }

    /// Null if it ran on the driver.
    @Nullable
    Job job() {
        return job;
    }

    @Override
    public synchronized void report(int task, byte[] report) {
        if (sealed) {
            repeats.add(new Repeat(task, report));
        } else if (arrived.getAndSet(task, report) == null) {
            hooks.firstReport().accept(task);
        }
    }

    @Override
    public byte[] answer(byte[] question) {
        Message answer;
        try {
            answer = new Message.Paths(handle(Wire.read(question, Message.class)));
        } catch (SkepException e) {
            answer = Message.Failure.of(e);
        }
        return Wire.write(answer);
    }

    private List<String> handle(Message message) {
        return switch (message) {
            case Message.Locate(String path) -> List.copyOf(hooks.storage().placesOf(path));
            case Message.Reach(String path) -> {
                hooks.storage().requireReach(path);
                yield List.of(path);
            }
            case Message.Failure failure -> {
                lastFailure = failure.exception();
                if (!failure.mayPass()) {
                    hooks.fatal().accept(failure.exception());
                }
                yield List.of();
            }
            case Message.Paths _ -> throw new IllegalArgumentException("A task sent an answer");
        };
    }

    @Nullable
    SkepException lastFailure() {
        return lastFailure;
    }

    /// Says that the job has ended.
    void seal() {
        synchronized (this) {
            sealed = true;
        }
        if (reports == null) {
            reports = IntStream.range(0, arrived.length())
                    .mapToObj(task -> Wire.read(Objects.requireNonNull(arrived.getAndSet(task, null)), Report.class))
                    .toList();
        }
    }

    /// Once it is sealed.
    List<Report> reports() {
        return Objects.requireNonNull(reports);
    }

    boolean isCarried(int channel) {
        return reports().stream()
                .allMatch(report -> report.channels().get(channel).carried() != null);
    }

    long rows() {
        return reports().stream()
                .flatMapToLong(
                        report -> Arrays.stream(report.channels().get(ROWS).rows()))
                .sum();
    }

    /// Whether a task has run again since the job ended, and may have shuffled other rows than the first time.
    boolean isSpoiled() {
        List<Report> first = reports;
        if (first == null
                || repeats.isEmpty()
                || IntStream.range(0, first.getFirst().channels().size()).allMatch(this::isCarried)) {
            return false;
        }
        return !repeats.stream()
                .allMatch(repeat -> hooks.interchangeable()
                        .test(first.get(repeat.task()), Wire.read(repeat.report(), Report.class)));
    }
}
