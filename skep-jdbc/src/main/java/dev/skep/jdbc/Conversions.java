package dev.skep.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Converts a result's Java values to the classes that a program asks for. A value that does not fit is an error.
final class Conversions {
    private interface Conversion {
        Object apply(Object value) throws SQLException;
    }

    private static final Map<Class<?>, Conversion> BY_TARGET = Map.ofEntries(
            Map.entry(Boolean.class, Conversions::truth),
            Map.entry(Byte.class, value -> integer(value).byteValueExact()),
            Map.entry(Short.class, value -> integer(value).shortValueExact()),
            Map.entry(Integer.class, value -> Math.toIntExact(whole(value))),
            Map.entry(Long.class, Conversions::whole),
            Map.entry(Float.class, value -> (float) floatingPoint(value)),
            Map.entry(Double.class, Conversions::floatingPoint),
            Map.entry(BigInteger.class, Conversions::integer),
            Map.entry(BigDecimal.class, Conversions::decimal),
            Map.entry(byte[].class, value -> ((String) value).getBytes(UTF_8)),
            Map.entry(LocalDate.class, value -> wallClock(value).toLocalDate()),
            Map.entry(LocalDateTime.class, Conversions::wallClock),
            Map.entry(Date.class, value -> Date.valueOf(wallClock(value).toLocalDate())),
            Map.entry(
                    Timestamp.class,
                    value -> value instanceof Instant instant
                            ? Timestamp.from(instant)
                            : Timestamp.valueOf(wallClock(value))),
            Map.entry(OffsetDateTime.class, value -> ((Instant) value).atOffset(ZoneOffset.UTC)),
            Map.entry(ZonedDateTime.class, value -> ((Instant) value).atZone(ZoneOffset.UTC)));

    private Conversions() {}

    static <T> T to(Class<T> target, Object value) throws SQLException {
        try {
            return target.cast(
                    target.isInstance(value)
                            ? value
                            : BY_TARGET.getOrDefault(target, same -> same).apply(value));
        } catch (ArithmeticException e) {
            throw new SQLDataException(value + " does not fit in " + target.getSimpleName() + ".", "22003", e);
        } catch (ClassCastException | IllegalArgumentException | DateTimeException e) {
            throw new SQLDataException("Cannot read '" + value + "' as " + target.getSimpleName() + ".", "22018", e);
        }
    }

    static ZoneId zoneOf(@Nullable Calendar calendar) {
        return calendar == null
                ? ZoneId.systemDefault()
                : calendar.getTimeZone().toZoneId();
    }

    private static BigDecimal decimal(Object value) {
        return switch (value) {
            case BigDecimal decimal -> decimal;
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            case Byte _, Short _, Integer _, Long _ -> BigDecimal.valueOf(((Number) value).longValue());
            default -> new BigDecimal(value.toString().strip());
        };
    }

    private static BigInteger integer(Object value) {
        return decimal(value).toBigInteger();
    }

    private static long whole(Object value) {
        return switch (value) {
            case Byte _, Short _, Integer _, Long _ -> ((Number) value).longValue();
            default -> integer(value).longValueExact();
        };
    }

    /// A FLOAT goes by its text, so that 1.1 does not become 1.100000023841858.
    private static double floatingPoint(Object value) {
        return switch (value) {
            case Double number -> number;
            case Float _, String _ -> Double.parseDouble(value.toString());
            default -> decimal(value).doubleValue();
        };
    }

    private static boolean truth(Object value) {
        return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> decimal(value).signum() != 0;
        };
    }

    private static LocalDateTime wallClock(Object value) {
        return switch (value) {
            case LocalDateTime time -> time;
            case LocalDate date -> date.atStartOfDay();
            case Instant instant -> LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
            default -> {
                String text = ((String) value).strip().replace(' ', 'T');
                yield text.contains("T")
                        ? LocalDateTime.parse(text)
                        : LocalDate.parse(text).atStartOfDay();
            }
        };
    }
}
