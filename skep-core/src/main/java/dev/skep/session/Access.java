package dev.skep.session;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.setting.HadoopSettings;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.syntax.Describe;
import dev.skep.syntax.Maintenance;
import dev.skep.syntax.SessionStatement;
import dev.skep.syntax.Show;
import dev.skep.syntax.Statement;
import java.util.List;
import java.util.Set;

/// Whose a session is, and what it may do. The paths that it can reach are the business of the warehouse's storage.
///
/// @param trusted whether it may do all that the process can: run programs, load jars and read the environment
public record Access(String user, boolean readOnly, boolean trusted) {
    private static final Set<String> TRUSTED_FUNCTIONS = Set.of("reflect", "reflect2", "java_method", "in_file");
    private static final Set<String> READING_DFS = Set.of("-ls", "-lsr", "-cat", "-text");

    /// Whoever started the process.
    public static Access local() {
        return new Access(System.getProperty("user.name"), false, true);
    }

    /// @param what as the user knows it, such as `TRANSFORM`
    public void requireTrust(String what) {
        if (!trusted) {
            throw new SkepException(
                    ErrorCode.PERMISSION_DENIED,
                    "Permission denied: a remote session cannot use " + what + ".",
                    "The server's operator can allow it with --allow-programs.");
        }
    }

    public void check(Statement statement) {
        if (statement instanceof Statement.CreateFunction) {
            requireTrust("CREATE FUNCTION");
        }
        if (statement instanceof SessionStatement.AddResources add && add.kind() == SessionStatement.ResourceKind.JAR) {
            requireTrust("ADD JAR");
        }
        if (readOnly && !onlyReads(statement)) {
            throw new SkepException(ErrorCode.PERMISSION_DENIED, "Permission denied: " + user + " can only read.");
        }
    }

    void checkFunction(String name) {
        if (TRUSTED_FUNCTIONS.contains(name)) {
            requireTrust("the function " + name);
        }
    }

    /// These choose where files are written, and what runs. Spark's can also load jars and name hosts, but they do
    /// nothing on the local engine, which a remote session cannot leave: scripts from Hive on Spark may keep them
    /// there.
    void checkSetting(String key, Settings current) {
        boolean steersSpark = (key.startsWith("spark.") || key.startsWith("skep.spark."))
                && !current.get(SkepSettings.ENGINE).equals(SkepSettings.ENGINE.defaultText());
        if (List.of(SkepSettings.SPILL_DIRECTORY.key(), SkepSettings.ENGINE.key(), SkepSettings.THREADS.key())
                        .contains(key)
                || steersSpark
                || HadoopSettings.isPrivileged(key)) {
            requireTrust("SET " + key);
        }
    }

    private static boolean onlyReads(Statement statement) {
        return switch (statement) {
            case Statement.Explain explain -> onlyReads(explain.statement());
            case SessionStatement.Dfs dfs ->
                !dfs.arguments().isEmpty()
                        && READING_DFS.contains(dfs.arguments().getFirst());
            case Statement.Select _,
                    Show _,
                    Describe _,
                    Maintenance.Check _,
                    Maintenance.Advise _,
                    SessionStatement _,
                    Statement.CreateMacro _,
                    Statement.DropMacro _ -> true;
            default -> false;
        };
    }
}
