package dev.skep.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The bytes that work may hold at once. A query's budget draws on its warehouse's. Thread-safe.
public final class MemoryBudget {
    private final @Nullable MemoryBudget parent;
    private final long limit;
    private final IdlePages idlePages;
    private final AtomicLong used = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();

    public MemoryBudget(long limit) {
        this(null, limit);
    }

    private MemoryBudget(@Nullable MemoryBudget parent, long limit) {
        this.parent = parent;
        this.limit = limit;
        idlePages = parent == null ? new IdlePages() : parent.idlePages;
    }

    /// A budget within this one.
    public MemoryBudget child(long childLimit) {
        return new MemoryBudget(this, Math.min(limit, childLimit));
    }

    /// An empty reservation. `purpose` completes "Not enough memory for ...".
    public Reservation reserve(String purpose) {
        return new Reservation(this, purpose);
    }

    /// The same for a warehouse's budget and all within it.
    public IdlePages idlePages() {
        return idlePages;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    public long peak() {
        return peak.get();
    }

    /// Takes `bytes` if that leaves this budget and its parents no fuller than `fullness`, from 0 to 1.
    boolean tryTake(long bytes, double fullness) {
        long now = used.addAndGet(bytes);
        if (now > limit * fullness || (parent != null && !parent.tryTake(bytes, fullness))) {
            used.addAndGet(-bytes);
            return false;
        }
        peak.accumulateAndGet(now, Math::max);
        return true;
    }

    void giveBack(long bytes) {
        used.addAndGet(-bytes);
        if (parent != null) {
            parent.giveBack(bytes);
        }
    }
}
