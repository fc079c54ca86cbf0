package dev.skep.server;

import dev.skep.server.session.Counters;
import dev.skep.server.session.Sessions;
import dev.skep.server.transport.SocketListener;
import java.util.List;

/// The server's figures, in Prometheus's text format.
final class Metrics {
    private Metrics() {}

    static String of(Sessions sessions, List<SocketListener> sockets) {
        Counters totals = sessions.counters();
        Runtime jvm = Runtime.getRuntime();
        return String.join(
                "",
                metric("sessions", "Open sessions.", sessions.sessionCount()),
                metric("operations", "Open statements and listings.", sessions.operationCount()),
                metric("operations_running", "Operations being run up to their first row.", sessions.running()),
                metric("operations_queued", "Operations waiting to run.", sessions.queued()),
                metric(
                        "operations_started_total",
                        "Operations started.",
                        totals.statements().sum()),
                metric(
                        "operations_failed_total",
                        "Operations that failed or were stopped.",
                        totals.failed().sum()),
                metric(
                        "refusals_total",
                        "Sessions and operations that a limit refused.",
                        totals.refused().sum()),
                metric("rows_sent_total", "Rows fetched.", totals.rows().sum()),
                metric(
                        "connections",
                        "Open connections, apart from HTTP's.",
                        sockets.stream().mapToLong(SocketListener::connections).sum()),
                metric(
                        "connections_refused_total",
                        "Connections that ended before their first call.",
                        sockets.stream().mapToLong(SocketListener::refused).sum()),
                metric(
                        "heap_used_bytes",
                        "The Java heap in use, garbage included.",
                        jvm.totalMemory() - jvm.freeMemory()));
    }

    private static String metric(String name, String help, long value) {
        String type = name.endsWith("_total") ? "counter" : "gauge";
        return "# HELP skep_%1$s %2$s\n# TYPE skep_%1$s %3$s\nskep_%1$s %4$s\n".formatted(name, help, type, value);
    }
}
