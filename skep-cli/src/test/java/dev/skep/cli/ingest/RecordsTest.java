package dev.skep.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordsTest {
    @Test
    void recordsDoNotDependOnHowTheBytesArrive() throws IOException {
        List<String> fields = List.of("a", "", "5\" x", "\"q\r\n,\"\"\"", "z".repeat(70_000));
        var random = new Random(1);
        var expected = new ArrayList<String>();
        var input = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            expected.add(fields.get(random.nextInt(5)) + "," + fields.get(random.nextInt(4)));
            input.append(expected.getLast()).append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
        }
        InputStream trickle = new ByteArrayInputStream(input.toString().getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, random.nextInt(1, 9)));
            }
        };
        var records = new Records(trickle, true, (byte) ',');
        var actual = new ArrayList<String>();
        while (records.next()) {
            actual.add(new String(records.bytes(), records.start(), records.end() - records.start(), UTF_8));
        }
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void refusesARecordWithoutEnd() {
        var records = new Records(new ByteArrayInputStream(new byte[Records.MAX_BYTES + 1]), false, (byte) '\t');
        assertThatThrownBy(records::next).hasMessageContaining("longer than 64 MB");
    }
}
