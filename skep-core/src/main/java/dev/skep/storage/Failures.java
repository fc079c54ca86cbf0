package dev.skep.storage;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/// Words the failures of every kind of storage alike.
public final class Failures {
    @FunctionalInterface
    public interface Call<T> {
        T get() throws IOException;
    }

    @FunctionalInterface
    public interface Action {
        void run() throws IOException;
    }

    private Failures() {}

    /// @param action completes "Cannot ... `path`"
    public static SkepException of(String action, String path, IOException cause) {
        String reason = switch (cause) {
            case FileSystemException given when given.getReason() != null -> given.getReason();
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            default -> String.valueOf(cause.getMessage());
        };
        return new SkepException(
                ErrorCode.IO,
                "Cannot " + action + " " + path + ": " + reason + (reason.endsWith(".") ? "" : "."),
                null,
                cause);
    }

    public static <T> T call(String action, String path, Call<T> call) {
        try {
            return call.get();
        } catch (IOException e) {
            throw of(action, path, e);
        }
    }

    public static void run(String action, String path, Action work) {
        try {
            work.run();
        } catch (IOException e) {
            throw of(action, path, e);
        }
    }
}
