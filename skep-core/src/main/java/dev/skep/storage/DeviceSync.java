package dev.skep.storage;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/// Linux's `syncfs`, which makes thousands of small files durable for a tenth of what their own syncs cost. It writes
/// other programs' data too, so it does not pay for a few.
final class DeviceSync {
    static final int WORTHWHILE_FILES = 512;

    /// On these it waits for the disk. On others, such as FUSE, it may do nothing.
    private static final Set<String> FILE_SYSTEMS = Set.of("ext4", "xfs", "btrfs");

    private DeviceSync() {}

    /// Makes durable all that was written to the file system that holds `folder`, or answers false if it cannot.
    static boolean sync(Path folder) {
        try {
            if (!reportsFailures()
                    || !DeviceSync.class.getModule().isNativeAccessEnabled()
                    || !FILE_SYSTEMS.contains(Files.getFileStore(folder).type())) {
                return false;
            }
        } catch (IOException _) {
            return false;
        }
        return Calls.sync(folder);
    }

    /// Before 5.8, Linux did not tell of writes that it had lost.
    private static boolean reportsFailures() {
        return System.getProperty("os.name").equals("Linux")
                && !System.getProperty("os.version").matches("([0-4]|5\\.[0-7])\\D.*");
    }

    /// A class of its own, so that nothing is linked until it is needed.
    private static final class Calls {
        private static final MethodHandle OPEN = link("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
        private static final MethodHandle SYNC = link("syncfs", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
        private static final MethodHandle CLOSE = link("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT));

        private static MethodHandle link(String name, FunctionDescriptor signature) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
        }

        /// A failure may be another program's. Each file's own sync then tells whether it was ours.
        static boolean sync(Path folder) {
            try (Arena arena = Arena.ofConfined()) {
                int descriptor = (int) OPEN.invokeExact(arena.allocateFrom(folder.toString()), 0);
                if (descriptor < 0) {
                    return false;
                }
                int status = (int) SYNC.invokeExact(descriptor);
                return (int) CLOSE.invokeExact(descriptor) == 0 && status == 0;
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
