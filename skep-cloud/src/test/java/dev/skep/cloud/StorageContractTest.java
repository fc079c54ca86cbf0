package dev.skep.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.cloud.FaultyProxy.Fault;
import dev.skep.error.SkepException;
import dev.skep.storage.Copier;
import dev.skep.storage.FileEntry;
import dev.skep.storage.InputFile;
import dev.skep.storage.ObjectStorage;
import dev.skep.storage.Overlapped;
import dev.skep.storage.Storage;
import dev.skep.storage.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/// What `Storage` promises, on each kind of remote storage.
@ParameterizedClass
@MethodSource("dev.skep.cloud.Site#available")
class StorageContractTest {
    private final Site site;
    private final Storage storage;
    private final String home;

    StorageContractTest(Site.Kind kind) {
        site = new Site(kind);
        storage = site.storage();
        home = site.newFolder();
    }

    @AfterEach
    void close() {
        site.close();
    }

    private List<String> names(String folder) {
        return storage.list(folder).stream()
                .map(entry -> entry.name() + (entry.folder() ? "/" : ""))
                .toList();
    }

    private byte[] write(String path, int length) throws IOException {
        var bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        try (OutputStream out = storage.create(path)) {
            out.write(bytes, 0, length / 3);
            out.write(bytes, length / 3, length - length / 3);
        }
        return bytes;
    }

    private byte[] read(String path) throws IOException {
        try (InputFile in = storage.open(storage.stat(path))) {
            return in.stream(0).readAllBytes();
        }
    }

    private ObjectStorage objects() {
        assumeTrue(storage.objects(home) != null);
        return storage.objects(home);
    }

    @Test
    void tellsFilesFromFoldersAndFromNothing() {
        Copier.writeText(storage, home + "/a/file", "text");
        Copier.writeText(storage, home + "/a.b", "");
        storage.makeFolders(home + "/empty");

        assertThat(names(home)).containsExactly("a/", "a.b", "empty/");
        assertThat(storage.stat(home + "/a/file"))
                .isEqualTo(storage.list(home + "/a").getFirst());
        assertThat(storage.stat(home + "/a/file").length()).isEqualTo(4);
        assertThat(storage.stat(home + "/a").folder()).isTrue();
        assertThat(storage.stat(home + "/empty").folder()).isTrue();
        assertThat(storage.stat(home + "/a/fil")).isNull();
        assertThat(storage.stat(home + "/a/file/under")).isNull();
        assertThat(names(home + "/empty")).isEmpty();
        assertThat(names(home + "/a/file")).isEmpty();
        assertThat(names(home + "/missing")).isEmpty();
        assertThat(Copier.readText(storage, home + "/a.b")).isEmpty();
    }

    @Test
    void keepsNamesAsTheyAre() {
        for (String name : List.of("t=10%3A30 é+1", "q=a&b;c", "50%", "日本")) {
            Copier.writeText(storage, home + "/" + name + "/" + name, name);
            Copier.copy(storage, home + "/" + name + "/" + name, home + "/" + name + "/copy of " + name);
            assertThat(names(home)).containsExactly(name + "/");
            assertThat(names(home + "/" + name)).containsExactlyInAnyOrder(name, "copy of " + name);
            assertThat(Copier.readText(storage, home + "/" + name + "/copy of " + name))
                    .isEqualTo(name);
            storage.delete(home + "/" + name);
        }
    }

    @Test
    void listsAndDeletesMoreThanAPage() {
        List<String> names = IntStream.range(0, 2 * Site.PAGE + 10)
                .mapToObj(i -> "%03d%s".formatted(i, i % 3 == 0 ? "/" : ""))
                .toList();
        Overlapped.forEach(names, name -> Copier.writeText(storage, home + "/t/" + name.replace("/", "/file"), ""));
        Copier.writeText(storage, home + "/t2", "");

        assertThat(names(home + "/t")).isEqualTo(names);
        assertThat(site.files(home + "/t")).hasSameSizeAs(names);
        storage.delete(home + "/t");
        storage.delete(home + "/t");
        assertThat(site.files(home)).containsExactly("t2");
    }

    @Test
    void writesCopiesAndReadsAFileOfSeveralParts() throws IOException {
        byte[] bytes = write(home + "/large", 11 << 20);
        Copier.copy(storage, home + "/large", home + "/copy");
        assertThat(Arrays.equals(read(home + "/copy"), bytes)).isTrue();

        var random = new Random(1);
        try (InputFile in = storage.open(storage.stat(home + "/large"))) {
            for (int i = 0; i < 40; i++) {
                var some = new byte[random.nextInt(1 << random.nextInt(21))];
                int position = random.nextInt(bytes.length - some.length);
                if (random.nextBoolean()) {
                    in.expect(position + random.nextInt(1000), random.nextInt(1 << 20));
                }
                in.read(position, some, 0, some.length);
                assertThat(Arrays.mismatch(some, 0, some.length, bytes, position, position + some.length))
                        .isEqualTo(-1);
            }
            assertThatThrownBy(() -> in.read(bytes.length - 1, new byte[2], 0, 2))
                    .hasMessageContaining("ends before byte");
        }
    }

    @Test
    void mergesExpectedRangesThatLieClose() throws IOException {
        assumeTrue(site.kind == Site.Kind.MEMORY);
        write(home + "/columns", 8 << 20);
        int[] starts = {0, 110_000, 220_000, 6_000_000, 6_100_000};
        try (InputFile in = storage.open(storage.stat(home + "/columns"))) {
            IntStream.of(starts).forEach(start -> in.expect(start, 100_000));
            for (int offset = 0; offset < 100_000; offset += 10_000) {
                for (int start : starts) {
                    in.read(start + offset, new byte[10_000], 0, 10_000);
                }
            }
        }
        assertThat(site.memory.reads()).isEqualTo(2);
    }

    @Test
    void movesAFolder() {
        Copier.writeText(storage, home + "/from/p=1/a", "1");
        storage.makeFolders(home + "/from/p=2");
        storage.move(home + "/from", home + "/new/to");
        assertThat(names(home + "/new/to")).containsExactly("p=1/", "p=2/");
        assertThat(site.files(home)).containsExactly("new/to/p=1/a");
    }

    @Test
    void aReplacedFileHasAnotherIdentity() {
        Copier.writeText(storage, home + "/file", "old");
        FileEntry old = storage.stat(home + "/file");
        storage.delete(home + "/file");
        Copier.writeText(storage, home + "/file", "new");
        assertThat(storage.stat(home + "/file").version()).isNotEqualTo(old.version());

        try (InputFile in = objects().open(old)) {
            assertThatThrownBy(() -> in.read(0, new byte[3], 0, 3)).isInstanceOf(SkepException.class);
        }
    }

    @Test
    void anUploadShowsOnlyOnceItIsCompleted() {
        for (int length : new int[] {0, 3}) {
            String path = home + "/" + length + "/file";
            Upload upload = objects().upload(path);
            upload.write(new byte[length], 0, length);
            upload.close();
            upload.settle();
            assertThat(storage.stat(path)).isNull();
            assertThat(names(home + "/" + length)).isEmpty();

            assertThat(objects().complete(path, upload.ticket())).isTrue();
            assertThat(objects().complete(path, upload.ticket())).isTrue();
            assertThat(storage.stat(path).length()).isEqualTo(length);
        }
    }

    @Test
    void anAbortedUploadIsKnownToBeGone() {
        assumeTrue(site.kind != Site.Kind.AZURE);
        Upload kept = objects().upload(home + "/p=1/kept");
        Upload aborted = objects().upload(home + "/p=1/aborted");
        for (Upload upload : List.of(kept, aborted)) {
            upload.write(1);
            upload.close();
            upload.settle();
        }
        objects().abortUploads(home, key -> key.endsWith("aborted"));
        assertThat(objects().complete(home + "/p=1/aborted", aborted.ticket())).isFalse();
        assertThat(objects().complete(home + "/p=1/kept", kept.ticket())).isTrue();
    }

    @Test
    void aCopyIsKnownByItsOriginal() {
        Copier.writeText(storage, home + "/a", "one");
        Copier.writeText(storage, home + "/other", "two");
        objects().copy(home + "/a", home + "/b");
        objects().copy(home + "/b", home + "/c");
        assertThat(objects().find(home + "/c", storage.stat(home + "/a"))).isNotNull();
        assertThat(objects().find(home + "/c", storage.stat(home + "/other"))).isNull();
    }

    @Test
    void unmarkingAFolderLeavesWhatItHolds() {
        storage.makeFolders(home + "/t");
        Copier.writeText(storage, home + "/t/.hidden/file", "");
        objects().deleteMarks(List.of(home + "/t", home + "/u"));
        objects().deleteMarks(List.of(home + "/t/.hidden"));
        assertThat(site.files(home)).containsExactly("t/.hidden/file");
    }

    @Test
    void everyRequestIsRetried() throws IOException {
        assumeTrue(site.proxy != null);
        for (Fault fault : List.of(Fault.BUSY, Fault.NO_ANSWER, Fault.CUT_SHORT)) {
            var seen = ConcurrentHashMap.<String>newKeySet();
            var spoiled = new AtomicInteger();
            site.proxy.spoil(request -> seen.add(request) && spoiled.incrementAndGet() > 0 ? fault : Fault.NONE);
            String folder = home + "/" + fault;
            byte[] bytes = write(folder + "/file", 6 << 20);
            seen.clear();
            assertThat(names(folder)).containsExactly("file");
            assertThat(Arrays.equals(read(folder + "/file"), bytes)).isTrue();
            storage.delete(folder);
            assertThat(names(folder)).isEmpty();
            assertThat(spoiled).hasValueGreaterThan(5);
        }
    }
}
