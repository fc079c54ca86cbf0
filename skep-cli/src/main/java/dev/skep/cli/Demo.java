package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.cli.display.Grid;
import dev.skep.cli.process.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/// Plays `demo.hql`: prints each of its paragraphs, then what that gave.
final class Demo {
    private Demo() {}

    static void run(String warehouse, Session session, Streams streams) throws IOException {
        OutputStream out = streams.out();
        Path csv = Files.createTempFile("harvests", ".csv");
        try {
            Files.writeString(csv, resource("harvests.csv"));
            session.define("csv", csv.toString());
            for (String paragraph : resource("demo.hql").split("\n\n", -1)) {
                print(paragraph.strip() + "\n", out);
                session.run(paragraph, result -> show(result, streams));
                print("", out);
            }
        } finally {
            Files.delete(csv);
        }
        String launcher = System.getProperty("skep.launcher", "skep");
        print("The tables are still there. To query them in the shell:", out);
        print("  " + quoted(launcher) + " --warehouse " + quoted(warehouse) + " --database skep_demo", out);
    }

    /// As one word of a command line.
    private static String quoted(String word) {
        return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static void show(Result result, Streams streams) {
        try {
            for (String notice : result.notices()) {
                print(notice, streams.out());
            }
            if (result.hasRows()) {
                Grid.print(result, streams.out(), streams.terminal() ? streams.columns() : 0, streams.isStyled());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void print(String line, OutputStream out) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Demo.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
