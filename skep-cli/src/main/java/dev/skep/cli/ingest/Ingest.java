package dev.skep.cli.ingest;

import dev.skep.Appender;
import dev.skep.Session;
import dev.skep.cli.process.Interruption;
import dev.skep.cli.process.Streams;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;

/// `skep ingest`: streams the records of standard input into a table.
public record Ingest(IngestOptions options, Streams streams, boolean silent) {
    /// @param interruption commits the records that have been read, should it come first
    public void run(Session session, Interruption interruption) throws IOException {
        Appender appender = session.appender(options.table(), options.forAppender());
        interruption.beginWith(appender::close);
        try (appender) {
            append(appender);
        } catch (SkepException e) {
            streams.err().println(summary(appender) + " before the failure.");
            throw e;
        }
        appender.notices().forEach(streams.err()::println);
        if (!silent) {
            streams.err().println(summary(appender) + ".");
        }
    }

    private void append(Appender appender) throws IOException {
        var records = new Records(streams.in(), options.isCsv(), (byte) options.delimiter());
        if (options.header) {
            var _ = records.next();
        }
        long done = appender.committedSequence();
        if (done >= options.firstRecord) {
            // Even when silent: with a new input under an old id, these would be lost.
            streams.err()
                    .println("Skipping records " + options.firstRecord + " to " + done + ", which the writer "
                            + options.writer + " has committed. If this is new input, give --first-record "
                            + (done + 1) + ".");
        }
        for (long number = options.firstRecord; records.next(); number++) {
            if (options.writer == null) {
                appender.appendLine(records.bytes(), records.start(), records.end());
            } else if (records.isTerminated()) {
                appender.appendLineAt(number, records.bytes(), records.start(), records.end());
            } else {
                // Were it committed, a retry would skip the whole record.
                throw new SkepException(
                        ErrorCode.MALFORMED_DATA,
                        "Record " + number + " has no line end, so its producer may have died in the middle of it.",
                        "Send the input again, ending with a line end.");
            }
        }
    }

    private String summary(Appender appender) {
        long rows = appender.committedRows();
        return "Committed " + rows + (rows == 1 ? " row to " : " rows to ") + options.table();
    }
}
