package dev.skep.setting;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.error.Suggestions;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Every `skep.*` setting, and the few of Hive's that the whole engine reads. `docs/settings.md` explains them.
public final class SkepSettings {
    public static final Setting<Boolean> LENIENT = Setting.flag("skep.lenient", false);
    public static final Setting<Integer> THREADS =
            Setting.integer("skep.threads", Runtime.getRuntime().availableProcessors());
    /// The rest of the heap is for the collector to work in, and for what is too small to reserve.
    public static final Setting<Long> MEMORY_LIMIT =
            Setting.bytes("skep.memory.limit", (Runtime.getRuntime().maxMemory() >> 21) + "MB");
    public static final Setting<Long> CACHE_SIZE =
            Setting.bytes("skep.cache.size", (Runtime.getRuntime().maxMemory() >> 23) + "MB");
    public static final Setting<Long> SPLIT_SIZE = Setting.bytes("skep.split.size", "16MB");
    public static final Setting<String> SPILL_DIRECTORY =
            Setting.text("skep.spill.dir", System.getProperty("java.io.tmpdir"));
    /// Comma-separated `prefix=replacement` pairs.
    public static final Setting<String> PATH_MAP = Setting.text("skep.path.map", "");
    /// Where the catalog is. It is read when the warehouse opens, and kept from sessions: it may hold a password.
    public static final Setting<String> CATALOG = Setting.text("skep.catalog", "embedded");

    /// Which `Scheduler` runs plans.
    public static final Setting<String> ENGINE = Setting.text("skep.engine", "local");
    /// The most rows, by their size, that go from one stage to all the tasks of another by way of Spark's driver.
    public static final Setting<Long> SPARK_BROADCAST_SIZE = Setting.bytes("skep.spark.broadcast.size", "8MB");
    /// How much one Spark task reads, if there is more than that for every core.
    public static final Setting<Long> SPARK_TASK_SIZE = Setting.bytes("skep.spark.task.size", "128MB");
    /// How long a statement waits while Spark has no executor.
    public static final Setting<Duration> SPARK_WAIT = Setting.duration("skep.spark.wait", "300s");
    /// How long a Spark application keeps its executors after its last statement.
    public static final Setting<Duration> SPARK_IDLE = Setting.duration("skep.spark.idle", "600s");
    /// Optimisations to leave out, so that a query can be checked against itself.
    public static final Setting<Set<String>> OPTIMIZER_DISABLED =
            new Setting<>("skep.optimizer.disabled", "", "names separated by commas", SkepSettings::parseNames);

    public static final Setting<ZoneId> TIME_ZONE =
            new Setting<>("hive.local.time.zone", "LOCAL", "a time zone such as Europe/Paris", SkepSettings::parseZone);

    /// What statements take for the present, in the session's time zone, if not the real time.
    public static final Setting<Optional<LocalDateTime>> CLOCK =
            new Setting<>("skep.clock", "", "a time such as 2025-06-01 08:30:00", SkepSettings::parseClock);

    /// Zero for none.
    public static final Setting<Duration> QUERY_TIMEOUT = Setting.duration("hive.query.timeout.seconds", "0s");

    public static final List<Setting<?>> ALL = List.of(
            LENIENT,
            THREADS,
            MEMORY_LIMIT,
            CACHE_SIZE,
            SPLIT_SIZE,
            SPILL_DIRECTORY,
            PATH_MAP,
            ENGINE,
            SPARK_BROADCAST_SIZE,
            SPARK_TASK_SIZE,
            SPARK_WAIT,
            SPARK_IDLE,
            OPTIMIZER_DISABLED,
            TIME_ZONE,
            CLOCK,
            QUERY_TIMEOUT);

    private SkepSettings() {}

    static void validate(String key, String value) {
        if (key.equals(CATALOG.key())) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "The catalog of an open warehouse cannot change.",
                    "Name it with --catalog.");
        }
        for (Setting<?> setting : ALL) {
            if (setting.key().equals(key)) {
                var _ = setting.parse(value);
                return;
            }
        }
        if (key.toLowerCase(Locale.ROOT).startsWith("skep.")) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "There is no setting " + key + ".",
                    Suggestions.didYouMean(key, ALL.stream().map(Setting::key).toList()));
        }
    }

    private static Set<String> parseNames(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Optional<LocalDateTime> parseClock(String text) {
        String time = text.replace("'", "").strip().replace(' ', 'T');
        return time.isEmpty()
                ? Optional.empty()
                : Optional.of(LocalDateTime.parse(time.contains("T") ? time : time + "T00:00"));
    }

    private static ZoneId parseZone(String text) {
        return text.isBlank() || text.strip().equalsIgnoreCase("LOCAL")
                ? ZoneId.systemDefault()
                : ZoneId.of(text.strip(), ZoneId.SHORT_IDS);
    }
}
