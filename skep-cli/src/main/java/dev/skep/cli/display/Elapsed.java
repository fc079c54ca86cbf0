package dev.skep.cli.display;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/// How long something took, for a person.
public final class Elapsed {
    private Elapsed() {}

    /// As in `0.012 s` or `2 min 5 s`.
    ///
    /// @param decimals of the seconds, below a minute
    public static String format(Duration elapsed, int decimals) {
        if (elapsed.toMinutes() > 0) {
            return elapsed.toMinutes() + " min " + elapsed.toSecondsPart() + " s";
        }
        return BigDecimal.valueOf(elapsed.toMillis(), 3).setScale(decimals, RoundingMode.DOWN) + " s";
    }
}
