package dev.skep.cloud;

import dev.skep.storage.Failures;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// Calls into libraries that look for their classes through the thread, while this module may have a class loader of
/// its own.
public final class Libraries {
    private Libraries() {}

    public static <T extends @Nullable Object> T call(Failures.Call<T> call) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Libraries.class.getClassLoader());
        try {
            return call.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
