package dev.skep.cli;

import dev.skep.cli.process.Arguments.UsageException;
import dev.skep.cli.script.Ending;
import dev.skep.error.SkepException;

/// What the process ends with. Under the name `hive` it is Hive's own status, which a scheduler may test for.
enum ExitStatus {
    SKEP,
    HIVE;

    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int BAD_USAGE = 2;
    private static final int UNREADABLE_SCRIPT = 3;

    int of(Ending ending) {
        boolean ignored = this == HIVE && ending.reason() != Ending.Reason.FAILED;
        return ending.failure() instanceof SkepException failure && !ignored ? of(failure) : SUCCESS;
    }

    /// Hive exits with its error's number, of which the system keeps the last byte.
    int of(SkepException failure) {
        if (this == SKEP) {
            return FAILURE;
        }
        int number = switch (failure.code()) {
            case TABLE_NOT_FOUND -> 10001;
            case COLUMN_NOT_FOUND -> 10004;
            case PARTITION_NOT_FOUND -> 10006;
            case FUNCTION_NOT_FOUND -> 10011;
            case DATABASE_NOT_FOUND -> 10072;
            case SYNTAX, INVALID_STATEMENT, TYPE_MISMATCH, ALREADY_EXISTS, NOT_SUPPORTED -> 40000;
            default -> FAILURE;
        };
        return number & 0xFF;
    }

    int of(UsageException failure) {
        return this == HIVE && !(failure instanceof Options.Conflict) ? FAILURE : BAD_USAGE;
    }

    /// For the file of `-f`.
    int ofUnreadableScript() {
        return this == HIVE ? UNREADABLE_SCRIPT : FAILURE;
    }
}
