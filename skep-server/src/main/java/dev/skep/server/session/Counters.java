package dev.skep.server.session;

import java.util.concurrent.atomic.LongAdder;

/// Totals since the server started.
///
/// @param refused sessions and statements that a limit turned away
public record Counters(LongAdder statements, LongAdder failed, LongAdder refused, LongAdder rows) {
    Counters() {
        this(new LongAdder(), new LongAdder(), new LongAdder(), new LongAdder());
    }
}
