package dev.skep.cli.process;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/// Reads arguments as Hive's command line does: an option takes one dash or two. It is written by hand, because a
/// library would take a good part of a short script's time.
public final class Arguments {
    /// The arguments make no sense.
    public static class UsageException extends Exception {
        private static final long serialVersionUID = 1L;

        public UsageException(String message) {
            super(message);
        }
    }

    private final Deque<String> rest;
    private String current = "";

    public Arguments(List<String> arguments) throws UsageException {
        for (String argument : arguments) {
            // What the JVM leaves of bytes that it could not decode.
            if (argument.indexOf('\uFFFD') >= 0) {
                throw new UsageException("The argument '" + argument + "' is not valid UTF-8.");
            }
        }
        rest = new ArrayDeque<>(arguments);
    }

    public boolean hasNext() {
        return !rest.isEmpty();
    }

    public boolean isAtOption() {
        return rest.getFirst().startsWith("-");
    }

    /// Passes the next argument if it is `word`, and answers whether it was.
    public boolean accept(String word) {
        return word.equals(rest.peek()) && rest.removeFirstOccurrence(word);
    }

    /// The next option's name, without its dashes. A value that is joined to it by `=` comes next.
    public String option() {
        String[] parts = rest.pop().split("=", 2);
        if (parts.length == 2) {
            rest.push(parts[1]);
        }
        current = parts[0];
        return current.substring(current.startsWith("--") ? 2 : 1);
    }

    public UsageException unknownOption() {
        return new UsageException("There is no option " + current + ".");
    }

    public String value() throws UsageException {
        if (rest.isEmpty()) {
            throw new UsageException(current + " needs a value.");
        }
        return rest.pop();
    }

    public long positiveNumber() throws UsageException {
        String value = value();
        if (!value.matches("[1-9]\\d{0,17}")) {
            throw new UsageException(current + " needs a whole number above zero, not '" + value + "'.");
        }
        return Long.parseLong(value);
    }

    /// Puts a value of the form KEY=VALUE in `target`.
    public void assign(Map<String, String> target) throws UsageException {
        String value = value();
        int equals = value.indexOf('=');
        if (equals < 1) {
            throw new UsageException(current + " needs KEY=VALUE, not '" + value + "'.");
        }
        target.put(value.substring(0, equals), value.substring(equals + 1));
    }
}
