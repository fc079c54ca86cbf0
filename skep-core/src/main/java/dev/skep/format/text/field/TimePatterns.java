package dev.skep.format.text.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.LongVector;
import dev.skep.vector.Vector;
import dev.skep.vector.WideVector;
import dev.skep.vector.Words;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads dates and timestamps by the patterns that a table declares, trying each in turn.
final class TimePatterns {
    // Names that stand in place of a pattern. The two counts are since 1970.
    static final String ISO = "iso8601";
    /// Seconds, or milliseconds if there are thirteen digits or more.
    static final String EPOCH = "epoch";
    private static final String MILLIS = "millis";
    private static final String RFC = "rfc1123";

    private static final Pattern COUNT = Pattern.compile("-?(\\d{1,15})(\\.\\d{1,30})?");
    private static final int REMEMBERED_BITS = 14;

    /// The year has four digits, and either comes first or has the month's name beside it.
    private static final List<String> EVIDENT_DATES = List.of(
            "yyyy/M/d", "yyyy.M.d", "d MMM yyyy", "d MMMM yyyy", "d-MMM-yyyy", "MMM d[\\,] yyyy", "MMMM d[\\,] yyyy");

    private final Kind kind;
    private final ZoneId zone;
    private final boolean lenient;
    private final List<DateTimeFormatter> formatters = new ArrayList<>();
    private boolean millis;
    private boolean epoch;
    /// A formatter is slow, and a column has few dates: two words of text and its day for each of those seen
    /// lately.
    private long[] remembered = {};

    private TimePatterns(Kind kind, FieldRules rules, String key, String patterns) {
        this.kind = kind;
        zone = rules.zone;
        lenient = rules.lenient();
        for (String listed : patterns.split("(?<!\\\\),", -1)) {
            String pattern = listed.replace("\\,", ",").strip();
            switch (pattern.toLowerCase(Locale.ROOT)) {
                case MILLIS -> millis = true;
                case EPOCH -> epoch = true;
                case ISO -> formatters.add(DateTimeFormatter.ISO_DATE_TIME);
                case RFC -> formatters.add(DateTimeFormatter.RFC_1123_DATE_TIME);
                default -> formatters.add(formatter(key, pattern));
            }
        }
    }

    /// Null if the table declares none for `type`.
    static @Nullable TimePatterns declared(Type type, FieldRules rules) {
        String key = switch (type.kind()) {
            case DATE -> FieldRules.DATE_FORMATS;
            case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> FieldRules.TIMESTAMP_FORMATS;
            default -> null;
        };
        String patterns = key == null ? "" : rules.spec.property(key, "");
        return key == null || patterns.isBlank() ? null : new TimePatterns(type.kind(), rules, key, patterns);
    }

    /// The spellings that can mean only one day, and so need no declaring. Null unless `type` has a date.
    static @Nullable TimePatterns evident(Type type, FieldRules rules) {
        String time = switch (type.kind()) {
            case DATE -> "";
            case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> "[ H:mm[:ss[.SSS]]]";
            default -> null;
        };
        return time == null
                ? null
                : new TimePatterns(type.kind(), rules, "", String.join(time + ",", EVIDENT_DATES) + time);
    }

    /// Writes the value at `row` of `target`, if a pattern matches.
    boolean parse(byte[] bytes, int start, int end, Vector target, int row) {
        if (target instanceof LongVector days) {
            return parseDate(bytes, start, end - start, days, row);
        }
        Instant instant = parse(new String(bytes, start, end - start, UTF_8).strip());
        if (instant != null) {
            ((WideVector) target).highs()[row] = instant.getEpochSecond();
            ((WideVector) target).lows()[row] = instant.getNano();
        }
        return instant != null;
    }

    /// A date by the first pattern, or null if that would not read back as the same date.
    @Nullable
    String print(long day) {
        try {
            String text = formatters.isEmpty() ? "" : formatters.getFirst().format(LocalDate.ofEpochDay(day));
            Instant back = parse(text);
            return back != null && epochDay(back) == day ? text : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private boolean parseDate(byte[] bytes, int start, int length, LongVector days, int row) {
        if (remembered.length == 0) {
            remembered = new long[3 << REMEMBERED_BITS];
        }
        long head = length < 8 ? Words.getPartial(bytes, start, length) : Words.getLong(bytes, start);
        long tail = Words.getPartial(bytes, start + 8, Math.clamp(length - 8, 0, 7)) | (long) length << 56;
        int slot = 3 * (int) (((head * 0x9E3779B97F4A7C15L + tail) * 0xC2B2AE3D27D4EB4FL) >>> -REMEMBERED_BITS);
        if (length >= 16 || remembered[slot] != head || remembered[slot + 1] != tail) {
            Instant instant = parse(new String(bytes, start, length, UTF_8).strip());
            if (instant == null) {
                return false;
            }
            remembered[slot] = head;
            remembered[slot + 1] = length >= 16 ? 0 : tail;
            remembered[slot + 2] = epochDay(instant);
        }
        days.values()[row] = remembered[slot + 2];
        return true;
    }

    /// Dates and timestamps without a zone come as if they were in UTC.
    private @Nullable Instant parse(String text) {
        for (DateTimeFormatter formatter : formatters) {
            var position = new ParsePosition(0);
            if (formatter.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                Instant instant = resolve(formatter, text);
                if (instant != null) {
                    return instant;
                }
            }
        }
        Matcher count = COUNT.matcher(text);
        if (!(millis || epoch) || !count.matches()) {
            return null;
        }
        int toMillis = millis || count.group(1).length() >= 13 ? 0 : 3;
        return Instant.ofEpochMilli(
                new BigDecimal(text).movePointRight(toMillis).longValue());
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano")
    private @Nullable Instant resolve(DateTimeFormatter formatter, String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
                return null;
            }
            ZoneId assumed = kind == Kind.TIMESTAMP_LOCAL_ZONE ? zone : ZoneOffset.UTC;
            // OpenX moves a time that names its zone to UTC; Hive keeps its clock reading.
            ZoneId written = kind == Kind.TIMESTAMP_LOCAL_ZONE || epoch ? parsed.query(TemporalQueries.zone()) : null;
            Instant instant = LocalDate.from(parsed)
                    .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                    .atZone(Objects.requireNonNullElse(written, assumed))
                    .toInstant();
            // Hive's patterns keep only milliseconds.
            return lenient && kind == Kind.TIMESTAMP ? Instant.ofEpochMilli(instant.toEpochMilli()) : instant;
        } catch (DateTimeException | ArithmeticException _) {
            return null;
        }
    }

    private static long epochDay(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC).toEpochDay();
    }

    private static DateTimeFormatter formatter(String key, String pattern) {
        try {
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(forgiving(pattern))
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    key + " holds '" + pattern + "', which is not a pattern: " + e.getMessage() + ".",
                    "Write it as for Java's DateTimeFormatter, such as dd/MM/yyyy.",
                    e);
        }
    }

    /// Lets a two-letter number that stands between separators have one digit, as it may in Hive.
    private static String forgiving(String pattern) {
        return pattern.replaceAll("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])", "$1");
    }
}
