package dev.skep.server.console;

import dev.skep.ResultFormat;
import dev.skep.RowSource;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users.User;
import dev.skep.storage.FileEntry;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The calls under `/console/api/`. All but the first are made in a session, as `sessions/TOKEN/call`.
final class Api {
    private static final Map<String, ResultFormat> DOWNLOADS =
            Map.of("csv", ResultFormat.CSV, "tsv", ResultFormat.TSV, "json", ResultFormat.JSON);

    private static final Map<String, String> DONE = Map.of();

    /// @param run the latest, for a page that has been reloaded
    record Welcome(
            String token,
            String user,
            boolean readOnly,
            String database,
            @Nullable Integer run) {}

    private final Desks desks;

    Api(Desks desks) {
        this.desks = desks;
    }

    void serve(Call call, String path) throws IOException {
        if (call.method().equals("POST")) {
            call.requireJson();
        }
        String[] parts = path.split("/", -1);
        if (call.method().equals("POST") && path.equals("sessions")) {
            call.reply(welcome(desks.open(call.user()), call));
        } else if (parts.length != 3 || !parts[0].equals("sessions")) {
            throw unknown();
        } else if (call.method().equals("GET") && parts[2].equals("download")) {
            download(call, desks.find(parts[1], call.user()));
        } else {
            call.reply(answer(call, desks.find(parts[1], call.user()), parts[2]));
        }
    }

    private Object answer(Call call, Desk desk, String name) {
        return switch (call.method() + " " + name) {
            case "GET session" -> welcome(desk, call);
            case "POST leave" -> done(() -> desks.leave(desk));
            case "POST use" -> done(() -> desk.use(call.text("database")));
            case "GET databases" -> desk.look(session -> session.databases());
            case "GET tables" -> desk.look(session -> Browse.tables(session, call.text("database")));
            case "GET definition" -> desk.look(session -> Browse.definition(session, table(call)));
            case "GET words" -> desk.look(Browse::words);
            case "POST run" -> desk.run(call.body(Script.class)).status(0);
            case "POST check" -> desk.check(table(call)).status(0);
            case "POST cancel" -> done(desk::cancel);
            case "GET status" -> run(call, desk).status(call.number("since", 0));
            case "GET rows" -> outcome(call, desk).rows().page(call.number("from"), call.number("count"));
            case "GET row" -> outcome(call, desk).rows().row(call.number("row"));
            case "GET plans" -> PlanView.of(outcome(call, desk).plans());
            case "GET picture" ->
                picture(call, desk)
                        .draw(
                                call.text("filter", ""),
                                call.number("from", 0),
                                call.number("to", Integer.MAX_VALUE),
                                call.number("bands"));
            case "GET files" -> picture(call, desk).files(call.text("partition"));
            default -> throw unknown();
        };
    }

    private static Welcome welcome(Desk desk, Call call) {
        return new Welcome(
                desk.remote().handle().token(),
                desk.remote().user(),
                call.user() instanceof User user && user.readOnly(),
                desk.remote().local().currentDatabase(),
                desk.latestRun());
    }

    private static Picture picture(Call call, Desk desk) {
        TableId table = table(call);
        Survey survey = desk.survey(table, call.has("fresh") ? Instant.now() : Instant.MIN);
        Set<FileEntry> read = null;
        if (call.has("run")) {
            Outcome outcome = outcome(call, desk);
            read = PlanView.filesRead(outcome.plans(), table, call.number("scan", PlanView.ANY_SCAN));
            // The statement may have seen someone's write that is newer than the listing.
            survey = survey.hasAll(read) ? survey : desk.survey(table, outcome.started());
        }
        return new Picture(survey, read, desk.findings(table));
    }

    private static void download(Call call, Desk desk) throws IOException {
        String extension = call.text("format");
        ResultFormat format = DOWNLOADS.get(extension);
        if (format == null) {
            throw new SkepException(ErrorCode.INVALID_ARGUMENT, "The formats are csv, tsv and json.");
        }
        SpooledRows rows = outcome(call, desk).rows();
        String name = rows.isComplete() ? "result" : "partial-result";
        try (RowSource source = rows.read(0)) {
            call.sendAttachment(name + "." + extension, out -> format.write(source, out));
        }
    }

    private static TableId table(Call call) {
        return new TableId(call.text("database"), call.text("table"));
    }

    private static Run run(Call call, Desk desk) {
        return desk.find(call.number("run"));
    }

    private static Outcome outcome(Call call, Desk desk) {
        return run(call, desk).outcome(call.number("outcome"));
    }

    private static Object done(Runnable action) {
        action.run();
        return DONE;
    }

    private static Refusal unknown() {
        return Refusal.notFound("The console has no such call.");
    }
}
