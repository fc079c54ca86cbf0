package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.Version;
import dev.skep.cli.process.Arguments;
import dev.skep.cli.process.Streams;
import dev.skep.cli.test.TestCommand;
import dev.skep.error.SkepException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

public final class Main {
    private Main() {}

    /// The launcher passes what Java cannot find out cheaply: the name that it was called by, and about the
    /// terminal.
    public static void main(String[] args) {
        var streams = new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("skep.terminal"),
                Integer.getInteger("skep.columns", 0),
                System.getenv());
        System.exit(run(System.getProperty("skep.command", "skep"), List.of(args), streams));
    }

    /// Gives the exit status.
    ///
    /// @param name as `hive`, the command keeps closer to Hive's own
    public static int run(String name, List<String> arguments, Streams streams) {
        boolean asHive = name.equals("hive");
        ExitStatus status = asHive ? ExitStatus.HIVE : ExitStatus.SKEP;
        try {
            var options = new Options(new Arguments(arguments), streams.environment());
            if (options.help || options.version) {
                String text = options.help ? options.command.help() : "Skep " + Version.get() + "\n";
                streams.out().write(text.getBytes(UTF_8));
                return ExitStatus.SUCCESS;
            }
            if (options.test != null) {
                return TestCommand.run(options.test, streams) ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
            }
            return new Invocation(options, streams, asHive, status).run();
        } catch (Arguments.UsageException e) {
            streams.err().println("skep: " + e.getMessage() + " --help lists the options.");
            return status.of(e);
        } catch (IOException e) {
            return reportStreamFailure(e, streams);
        } catch (UncheckedIOException e) {
            return reportStreamFailure(Objects.requireNonNull(e.getCause()), streams);
        } catch (RuntimeException | Error e) {
            SkepException failure = SkepException.from(e);
            streams.err().println("FAILED: " + failure.getMessage());
            return status.of(failure);
        }
    }

    private static int reportStreamFailure(IOException failure, Streams streams) {
        // A reader such as `head` that has seen enough is no cause for a message.
        if (!"Broken pipe".equals(failure.getMessage())) {
            streams.err().println("skep: " + failure.getMessage());
        }
        return ExitStatus.FAILURE;
    }
}
