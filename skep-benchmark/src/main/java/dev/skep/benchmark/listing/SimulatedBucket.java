package dev.skep.benchmark.listing;

import dev.skep.storage.ObjectStore;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A bucket that can only be read, and makes up its keys as they are asked for, so that it takes no memory. Its one
/// table, `t`, has files whose every line is `1`.
record SimulatedBucket(int partitions, int filesInEach) implements ObjectStore {
    private static final int FILE_BYTES = 1 << 20;

    @Override
    public @Nullable Item head(String key) {
        return null;
    }

    @Override
    public Page list(String prefix, boolean deep, @Nullable String page, int limit) {
        boolean top = prefix.equals("t/");
        int count = top ? partitions : filesInEach;
        int from = page == null ? 0 : Integer.parseInt(page);
        int to = Math.min(count, from + limit);
        List<Item> items = IntStream.range(from, to)
                .mapToObj(i -> top ? Item.folder(prefix + "p=" + i + "/") : file(prefix, i))
                .toList();
        return new Page(items, to < count ? Integer.toString(to) : null);
    }

    /// Named and tagged at the lengths that Spark and S3 give.
    private static Item file(String folder, int number) {
        String id = new UUID(folder.hashCode(), number).toString();
        return new Item(folder + "part-" + (10_000_000 + number) + "-" + id, FILE_BYTES, 0, id.replace("-", ""), null);
    }

    @Override
    public void read(String key, String version, long position, byte[] target) {
        for (int i = 0; i < target.length; i++) {
            target[i] = (byte) ((position + i) % 2 == 0 ? '1' : '\n');
        }
    }

    @Override
    public void put(String key, byte[] bytes, int length) throws AccessDeniedException {
        throw new AccessDeniedException(key);
    }

    @Override
    public String startUpload(String key) throws AccessDeniedException {
        throw new AccessDeniedException(key);
    }

    @Override
    public String uploadPart(String key, String upload, int number, byte[] bytes, int length)
            throws AccessDeniedException {
        throw new AccessDeniedException(key);
    }

    @Override
    public void completeUpload(String key, String upload, List<String> parts) throws AccessDeniedException {
        throw new AccessDeniedException(key);
    }

    @Override
    public void abortUploads(String prefix, Predicate<String> keys) throws AccessDeniedException {
        throw new AccessDeniedException(prefix);
    }

    @Override
    public void copy(Item from, String to, String origin) throws AccessDeniedException {
        throw new AccessDeniedException(to);
    }

    @Override
    public void delete(List<String> keys) throws AccessDeniedException {
        throw new AccessDeniedException(keys.getFirst());
    }

    @Override
    public void close() {}
}
