package dev.skep.cli.display;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void showsTheFractionAndTheTime() {
        assertThat(ProgressBar.line(0.25, Duration.ofMillis(1290), 28)).isEqualTo("██░░░░░░ 25%  1.2 s");
        assertThat(ProgressBar.line(1, Duration.ofSeconds(125), 22)).isEqualTo("██ 100%  2 min 5 s");
    }

    @Test
    void neverWraps() {
        for (int columns = 1; columns < 100; columns++) {
            assertThat(ProgressBar.line(1, Duration.ofHours(30), columns)).hasSizeLessThan(columns);
        }
    }
}
