package dev.skep.cloud;

/// Decides which change to a storage fails. If the failure lasts, the storage is left as a crash would leave it.
final class Faults {
    private int changesLeft = Integer.MAX_VALUE;
    private boolean lasting;
    private boolean failed;

    synchronized void failAfter(int changes, boolean forGood) {
        changesLeft = changes;
        lasting = forGood;
        failed = false;
    }

    /// Ends the failures, and answers whether there were any.
    synchronized boolean heal() {
        boolean any = failed;
        failAfter(Integer.MAX_VALUE, false);
        return any;
    }

    synchronized boolean failsNextChange() {
        boolean fails = changesLeft-- == 0 || (failed && lasting);
        failed |= fails;
        return fails;
    }
}
