package dev.skep.server.hive;

import dev.skep.error.SkepException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;

/// Outcomes in Hive's words and numbers, which clients match on.
final class Statuses {
    private static final String COMPILING = "Error while compiling statement: FAILED: ";
    private static final int UNNUMBERED = 40_000;

    private Statuses() {}

    static TStatus success() {
        return new TStatus(TStatusCode.SUCCESS_STATUS);
    }

    /// @param failed makes the response that carries a failure
    static <T> T answer(Function<TStatus, T> failed, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | Error e) {
            return failed.apply(failure(SkepException.from(e)));
        }
    }

    static <T> T perform(Function<TStatus, T> response, Runnable call) {
        return answer(response, () -> {
            call.run();
            return response.apply(success());
        });
    }

    static TStatus failure(SkepException failure) {
        int number = switch (failure.code()) {
            case TABLE_NOT_FOUND -> 10_001;
            case COLUMN_NOT_FOUND -> 10_004;
            case PARTITION_NOT_FOUND -> 10_006;
            case FUNCTION_NOT_FOUND -> 10_011;
            case DATABASE_NOT_FOUND -> 10_072;
            default -> UNNUMBERED;
        };
        String prefix = switch (failure.code()) {
            case SYNTAX -> COMPILING + "ParseException ";
            case INVALID_STATEMENT, TYPE_MISMATCH, NOT_SUPPORTED -> COMPILING + "SemanticException ";
            default ->
                number == UNNUMBERED
                        ? "Error while processing statement: FAILED: "
                        : COMPILING + "SemanticException [Error " + number + "]: ";
        };
        var status = new TStatus(TStatusCode.ERROR_STATUS);
        status.setErrorMessage(prefix + failure.getMessage());
        status.setSqlState(failure.code().sqlState());
        status.setErrorCode(number);
        return status;
    }
}
