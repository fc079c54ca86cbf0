package dev.skep.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.error.SkepException;
import dev.skep.storage.Copier;
import dev.skep.storage.FileEntry;
import dev.skep.storage.LocalStorage;
import dev.skep.storage.Locations;
import dev.skep.storage.Storage;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverlayStorageTest {
    private final Storage disk = new LocalStorage();

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void actsAsACopyOfTheRealFilesAndNeverChangesThem(int seed) {
        var random = new Random(seed);
        String real = scratch.resolve("real").toString();
        String copy = scratch.resolve("copy").toString();
        for (int i = 0; i < 12; i++) {
            String file = real + folder(random) + "/file" + i % 3;
            disk.delete(file);
            Copier.writeText(disk, file, "real " + i);
        }
        Copier.copy(disk, real, copy);
        Map<String, String> before = contents(disk, real);
        try (var overlay = seed % 2 == 0 ? OverlayStorage.empty(scratch) : OverlayStorage.outline(scratch)) {
            overlay.show(real);
            for (int step = 0; step < 120; step++) {
                BiConsumer<Storage, String> action = action(random, "new " + step);
                assertThat(succeeds(action, overlay, real)).isEqualTo(succeeds(action, disk, copy));
                assertThat(contents(overlay, real)).as("step " + step).isEqualTo(contents(disk, copy));
            }
        }
        assertThat(contents(disk, real)).isEqualTo(before);
        assertThat(disk.list(scratch.toString())).extracting(FileEntry::name).containsExactly("copy", "real");
    }

    @Test
    void noPathLeavesThePrivateFolder() {
        try (var overlay = OverlayStorage.empty(scratch.resolve("a/b"))) {
            Copier.writeText(overlay, "s3://../../../x", "one");
            Copier.writeText(overlay, "/../../../y", "two");
            assertThat(contents(disk, scratch.toString()).values()).contains("one", "two");
            assertThat(contents(disk, overlay.folder().toString()).values()).contains("one", "two");
        }
    }

    private static BiConsumer<Storage, String> action(Random random, String text) {
        String file = "/file" + random.nextInt(3);
        String from = folder(random);
        String to = folder(random);
        return switch (random.nextInt(8)) {
            case 0 -> (storage, root) -> storage.delete(root + from);
            case 1 -> (storage, root) -> storage.delete(root + from + file);
            case 2 -> (storage, root) -> storage.makeFolders(root + from);
            case 3, 4 -> (storage, root) -> Copier.writeText(storage, root + from + file, text);
            case 5 -> (storage, root) -> move(storage, root + from + file, root + to + file);
            default -> (storage, root) -> move(storage, root + from, root + to);
        };
    }

    private static void move(Storage storage, String from, String to) {
        if (storage.stat(from) != null && !Locations.contains(from, to)) {
            storage.move(from, to);
        }
    }

    private static String folder(Random random) {
        var path = new StringBuilder();
        for (int depth = random.nextInt(3); depth >= 0; depth--) {
            path.append("/d").append(random.nextInt(3));
        }
        return path.toString();
    }

    private static boolean succeeds(BiConsumer<Storage, String> action, Storage storage, String root) {
        try {
            action.accept(storage, root);
            return true;
        } catch (SkepException _) {
            return false;
        }
    }

    private static Map<String, String> contents(Storage storage, String folder) {
        var all = new TreeMap<String, String>();
        for (FileEntry child : storage.list(folder)) {
            assertThat(storage.stat(child.path())).isEqualTo(child);
            all.put(child.name(), child.folder() ? "folder" : Copier.readText(storage, child.path()));
            contents(storage, child.path()).forEach((name, text) -> all.put(child.name() + "/" + name, text));
        }
        return all;
    }
}
