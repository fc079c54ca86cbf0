package dev.skep.benchmark.listing;

import dev.skep.Result;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.storage.ForwardingStorage;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Storage;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.StringJoiner;

/// Takes the number of files, and of those in each partition. Prints the seconds that each run took to its first row,
/// and then the bytes of heap that an open query holds.
public final class ListingWorker {
    private static final String ROOT = "simulated://bucket/";
    private static final int RUNS = 6;
    private static final int PAGE_SIZE = 1000;

    private ListingWorker() {}

    public static void main(String[] arguments) {
        int files = Integer.parseInt(arguments[0]);
        int inEach = Integer.parseInt(arguments[1]);
        var simulated = new ObjectStorage(ROOT, new SimulatedBucket(files / inEach, inEach), PAGE_SIZE, 1);
        try (Warehouse warehouse = Warehouse.open("warehouse", Map.of(), real -> beside(real, simulated));
                Session session = warehouse.session()) {
            session.run("CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (p INT) LOCATION '" + ROOT
                    + "t'; MSCK REPAIR TABLE t");
            var seconds = new StringJoiner("\t");
            long held = 0;
            for (int run = 0; run < RUNS; run++) {
                long before = liveBytes();
                long start = System.nanoTime();
                try (Result result = session.execute("SELECT n, p FROM t")) {
                    if (!result.next()) {
                        throw new IllegalStateException("The table has no rows.");
                    }
                    seconds.add(Double.toString((System.nanoTime() - start) / 1e9));
                    held = Math.max(held, liveBytes() - before);
                }
            }
            System.out.println(seconds + "\n" + held);
        }
    }

    private static Storage beside(Storage real, Storage simulated) {
        return new ForwardingStorage() {
            @Override
            protected Storage at(String path) {
                return path.startsWith(ROOT) ? simulated : real;
            }
        };
    }

    private static long liveBytes() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
