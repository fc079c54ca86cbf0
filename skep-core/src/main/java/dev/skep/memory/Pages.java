package dev.skep.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/// Memory outside the heap, in small pages that are used again once freed. The collector never copies or waits for it,
/// and it all goes back to the system on closing. Thread-safe.
public final class Pages implements AutoCloseable {
    public static final int PAGE_BYTES = 4096;
    private static final int PAGES_PER_SLAB = 512;

    private final Arena arena = Arena.ofShared();
    private volatile MemorySegment[] slabs = {};
    private int[] free = {};
    private int freeCount;

    public static int pagesFor(int bytes) {
        return Math.ceilDiv(bytes, PAGE_BYTES);
    }

    /// Answers the pages that now hold the first `length` of `bytes`.
    public int[] write(byte[] bytes, int length) {
        int[] pages = allocate(pagesFor(length));
        for (int i = 0, at = 0; i < pages.length; i++, at += PAGE_BYTES) {
            MemorySegment.copy(
                    bytes,
                    at,
                    slab(pages[i]),
                    ValueLayout.JAVA_BYTE,
                    offset(pages[i]),
                    Math.min(PAGE_BYTES, length - at));
        }
        return pages;
    }

    public void read(int[] pages, byte[] target, int length) {
        for (int i = 0, at = 0; i < pages.length; i++, at += PAGE_BYTES) {
            MemorySegment.copy(
                    slab(pages[i]),
                    ValueLayout.JAVA_BYTE,
                    offset(pages[i]),
                    target,
                    at,
                    Math.min(PAGE_BYTES, length - at));
        }
    }

    public synchronized void free(int[] pages) {
        for (int i = pages.length - 1; i >= 0; i--) {
            free[freeCount++] = pages[i];
        }
    }

    synchronized void freeAll() {
        freeCount = slabs.length * PAGES_PER_SLAB;
        for (int i = 0; i < freeCount; i++) {
            free[i] = freeCount - 1 - i;
        }
    }

    /// What has been taken from the system.
    long bytes() {
        return (long) slabs.length * PAGES_PER_SLAB * PAGE_BYTES;
    }

    private int[] allocate(int count) {
        int[] pages = take(count);
        while (pages.length < count) {
            // Outside the lock: touching new memory for the first time is the slow part.
            add(arena.allocate((long) PAGES_PER_SLAB * PAGE_BYTES));
            pages = take(count);
        }
        return pages;
    }

    /// None if there are not that many.
    private synchronized int[] take(int count) {
        var pages = new int[count <= freeCount ? count : 0];
        for (int i = 0; i < pages.length; i++) {
            pages[i] = free[--freeCount];
        }
        return pages;
    }

    private synchronized void add(MemorySegment slab) {
        MemorySegment[] more = Arrays.copyOf(slabs, slabs.length + 1);
        more[more.length - 1] = slab;
        slabs = more;
        int total = more.length * PAGES_PER_SLAB;
        if (free.length < total) {
            free = Arrays.copyOf(free, 2 * total);
        }
        for (int i = 1; i <= PAGES_PER_SLAB; i++) {
            free[freeCount++] = total - i;
        }
    }

    private MemorySegment slab(int page) {
        return slabs[page / PAGES_PER_SLAB];
    }

    private static long offset(int page) {
        return (long) (page % PAGES_PER_SLAB) * PAGE_BYTES;
    }

    @Override
    public void close() {
        arena.close();
    }
}
