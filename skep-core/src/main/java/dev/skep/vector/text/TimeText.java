package dev.skep.vector.text;

import static dev.skep.vector.text.NumberText.printAscii;
import static dev.skep.vector.text.NumberText.printLong;
import static dev.skep.vector.text.NumberText.printPadded;
import static dev.skep.vector.text.PartsParser.NANO_DIGITS;
import static dev.skep.vector.text.PartsParser.SECONDS_PER_DAY;

import dev.skep.vector.Words;
import java.time.Instant;
import java.time.ZoneId;

/// Prints dates, times and intervals, on the same terms as [NumberText].
public final class TimeText {
    private TimeText() {}

    public static int printDate(long epochDay, byte[] out, int at) {
        long date = Days.date(epochDay);
        long year = Days.year(date);
        if (year >= 0 && year <= 9999) {
            // All eight digits at once; then the month and the day move apart.
            printPadded((int) year * 10_000 + Days.month(date) * 100 + Days.day(date), 8, out, at);
            long digits = Words.getLong(out, at) >>> 32;
            Words.setLong(out, at + 4, '-' | (digits & 0xFFFF) << 8 | (long) '-' << 24 | (digits >>> 16) << 32);
            return at + 10;
        }
        out[at] = (byte) (year < 0 ? '-' : '+');
        year = Math.abs(year);
        int next = year > 9999 ? printLong(year, out, at + 1) : printPadded((int) year, 4, out, at + 1);
        return printPair('-', Days.day(date), out, printPair('-', Days.month(date), out, next));
    }

    /// Without trailing zeros in the fraction: `2016-01-25 10:07:00`, `2016-01-25 10:07:00.5`.
    public static int printTimestamp(long seconds, long nanos, byte[] out, int at) {
        int end = printDate(Math.floorDiv(seconds, SECONDS_PER_DAY), out, at);
        end = printClock(Math.floorMod(seconds, SECONDS_PER_DAY), out, end);
        return nanos == 0 ? end : NumberText.trimFraction(NANO_DIGITS, out, printNanos((int) nanos, out, end));
    }

    /// As in `2016-01-03 12:26:34.0 US/Pacific`.
    public static int printInstant(long seconds, long nanos, ZoneId zone, byte[] out, int at) {
        int offset = zone.getRules().getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
        int end = printTimestamp(seconds + offset, nanos, out, at);
        return printAscii(zone.getId(), out, printAscii(nanos == 0 ? ".0 " : " ", out, end));
    }

    /// As in `-1-2`.
    public static int printYearMonth(long months, byte[] out, int at) {
        out[at] = '-';
        int end = printLong(Math.abs(months) / 12, out, months < 0 ? at + 1 : at);
        out[end] = '-';
        return printLong(Math.abs(months) % 12, out, end + 1);
    }

    /// As in `24 00:00:00.000000000`.
    public static int printDayTime(long seconds, long nanos, byte[] out, int at) {
        if (seconds < 0) {
            out[at] = '-';
            return nanos == 0
                    ? printDayTime(-seconds, 0, out, at + 1)
                    : printDayTime(-seconds - 1, 1_000_000_000 - nanos, out, at + 1);
        }
        int end = printLong(seconds / SECONDS_PER_DAY, out, at);
        return printNanos((int) nanos, out, printClock((int) (seconds % SECONDS_PER_DAY), out, end));
    }

    private static int printClock(int second, byte[] out, int at) {
        int end = printPair(' ', second / 3600, out, at);
        return printPair(':', second % 60, out, printPair(':', second / 60 % 60, out, end));
    }

    private static int printNanos(int nanos, byte[] out, int at) {
        out[at] = '.';
        out[at + 1] = (byte) ('0' + nanos / 100_000_000);
        return printPadded(nanos % 100_000_000, 8, out, at + 2);
    }

    private static int printPair(char before, int value, byte[] out, int at) {
        out[at] = (byte) before;
        out[at + 1] = (byte) ('0' + value / 10);
        out[at + 2] = (byte) ('0' + value % 10);
        return at + 3;
    }
}
