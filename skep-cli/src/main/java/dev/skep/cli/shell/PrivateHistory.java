package dev.skep.cli.shell;

import dev.skep.setting.HadoopSettings;
import dev.skep.syntax.Lexeme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;
import org.jspecify.annotations.Nullable;

/// Earlier entries, in a file that only its owner can read, and without those that hold a secret.
final class PrivateHistory extends DefaultHistory {
    static final int ENTRIES = 5000;

    /// A name before `=`. Its value is spelled out after SET, in a URL's query, or in quotes.
    private static final Pattern ASSIGNMENT =
            Pattern.compile("([?&;])?+(?<![\\w.:-])(?<name>[\\w.:-]++)['\"’”`]?+\\s*+=\\s*+(?<quote>['\"‘“])?+");
    /// A password in a URL, the signature of a shared address, or a cipher's key.
    private static final Pattern CREDENTIAL =
            Pattern.compile("(?i)://[^\\s/:@'\"]*+:[^\\s@'\"]++@|[?&]sig=|\\baes_(en|de)crypt\\s*+\\(");

    /// Makes the file if it is missing. Null if there is nowhere to keep one, and history then lasts for this run
    /// alone.
    static @Nullable Path file(Map<String, String> environment) {
        String home = environment.get("HOME");
        String state = environment.getOrDefault("XDG_STATE_HOME", home == null ? null : home + "/.local/state");
        String name = environment.getOrDefault("SKEP_HISTORY", state == null ? "" : state + "/skep/history");
        if (name.isEmpty()) {
            return null;
        }
        Path file = Path.of(name).toAbsolutePath();
        try {
            if (Files.notExists(file) && file.getParent() instanceof Path folder) {
                Files.createDirectories(folder);
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (IOException _) {
            // Either another shell has just made it, or the test below fails.
        }
        return Files.isRegularFile(file) && Files.isWritable(file) ? file : null;
    }

    static boolean holdsSecret(String entry) {
        boolean sets = Lexeme.scan(entry).stream().anyMatch(word -> word.is("SET"));
        Matcher assignment = ASSIGNMENT.matcher(entry);
        while (assignment.find()) {
            boolean literal = sets || assignment.group(1) != null || assignment.group("quote") != null;
            if (literal && HadoopSettings.isSecret(assignment.group("name"))) {
                return true;
            }
        }
        return CREDENTIAL.matcher(entry).find();
    }

    @Override
    public void add(Instant time, String entry) {
        if (!holdsSecret(entry)) {
            super.add(time, entry);
        }
    }
}
