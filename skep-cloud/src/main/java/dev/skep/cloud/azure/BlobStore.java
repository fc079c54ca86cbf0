package dev.skep.cloud.azure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.CopyStatusType;
import com.azure.storage.blob.models.DeleteSnapshotsOptionType;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlobBeginCopyOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.skep.cloud.Libraries;
import dev.skep.storage.Failures;
import dev.skep.storage.ObjectStore;
import dev.skep.storage.Overlapped;
import io.netty.handler.codec.PrematureChannelClosureException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.netty.http.client.PrematureCloseException;

/// One container. An upload is a blob's uncommitted blocks.
final class BlobStore implements ObjectStore {
    /// The metadata by which WASB marks a folder, and by which a hierarchical account shows one.
    private static final String FOLDER = "hdi_isfolder";

    private static final String ORIGIN = "skep_origin";
    /// Stands for an empty part, which Azure does not take.
    private static final String NO_BLOCK = "-";

    private final Container container;
    private final BlobContainerClient client;

    BlobStore(Container container) {
        this.container = container;
        this.client = container.connect();
    }

    /// A folder's mark is a blob of the folder's own name.
    private BlockBlobClient blob(String key) {
        return client.getBlobClient(key.endsWith("/") ? key.substring(0, key.length() - 1) : key)
                .getBlockBlobClient();
    }

    private <T> T call(Failures.Call<T> request) throws IOException {
        for (int retries = container.retries(); ; retries--) {
            try {
                return Libraries.call(request);
            } catch (BlobStorageException e) {
                throw failure(e.getStatusCode(), e.getErrorCode());
            } catch (RuntimeException e) {
                // The SDK retries most failures, but not an answer that breaks off.
                Throwable cause = Libraries.rootCause(e);
                if (retries == 0
                        || !(cause instanceof PrematureChannelClosureException
                                || cause instanceof PrematureCloseException)) {
                    throw container.settings().explain(e);
                }
            }
        }
    }

    /// The service's own message is left out, since it may quote a signature.
    private IOException failure(int status, @Nullable BlobErrorCode code) {
        String answer = "Azure answered " + status + (code == null ? "" : " " + code);
        if (BlobErrorCode.CONTAINER_NOT_FOUND.equals(code)) {
            return new IOException("there is no container " + container.name());
        }
        if (status == 404 || status == 412 || BlobErrorCode.INVALID_BLOCK_LIST.equals(code)) {
            return new NoSuchFileException(container.name());
        }
        return status == 401 || status == 403
                ? new AccessDeniedException(
                        container.name(),
                        null,
                        "permission denied (" + answer + "). Check the credentials and their roles")
                : new IOException(answer);
    }

    private static Item item(
            String key, long length, OffsetDateTime modified, String etag, @Nullable Map<String, String> metadata) {
        Map<String, String> notes = metadata == null ? Map.of() : metadata;
        if (key.endsWith("/")) {
            return Item.folder(key);
        }
        boolean folder = notes.entrySet().stream()
                .anyMatch(note -> note.getKey().equalsIgnoreCase(FOLDER) && Boolean.parseBoolean(note.getValue()));
        return folder
                ? Item.folder(key + "/")
                : new Item(key, length, modified.toEpochSecond(), etag.replace("\"", ""), notes.get(ORIGIN));
    }

    @Override
    public @Nullable Item head(String key) throws IOException {
        try {
            var found = call(() -> blob(key).getProperties());
            return item(key, found.getBlobSize(), found.getLastModified(), found.getETag(), found.getMetadata());
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    @Override
    public Page list(String prefix, boolean deep, @Nullable String page, int limit) throws IOException {
        var options = new ListBlobsOptions()
                .setPrefix(prefix)
                .setMaxResultsPerPage(limit)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        PagedResponse<BlobItem> listed = call(() -> {
            var blobs = deep ? client.listBlobs(options, null) : client.listBlobsByHierarchy("/", options, null);
            return (page == null ? blobs.iterableByPage() : blobs.iterableByPage(page))
                    .iterator()
                    .next();
        });
        String next = listed.getContinuationToken();
        return new Page(
                listed.getValue().stream().map(BlobStore::item).toList(), next == null || next.isEmpty() ? null : next);
    }

    private static Item item(BlobItem blob) {
        if (Boolean.TRUE.equals(blob.isPrefix())) {
            return Item.folder(blob.getName());
        }
        var properties = blob.getProperties();
        return item(
                blob.getName(),
                properties.getContentLength(),
                properties.getLastModified(),
                properties.getETag(),
                blob.getMetadata());
    }

    @Override
    public void read(String key, String version, long position, byte[] target) throws IOException {
        var sink = new ByteArrayOutputStream(0) {
            {
                buf = target;
            }
        };
        var _ = call(() -> {
            sink.reset();
            return blob(key)
                    .downloadStreamWithResponse(
                            sink,
                            new BlobRange(position, (long) target.length),
                            new DownloadRetryOptions().setMaxRetryRequests(container.retries()),
                            new BlobRequestConditions().setIfMatch('"' + version + '"'),
                            false,
                            null,
                            Context.NONE);
        });
        if (sink.size() != target.length) {
            throw new IOException("the answer was not the range that was asked for");
        }
    }

    private static BinaryData body(byte[] bytes, int length) {
        return BinaryData.fromBytes(length == bytes.length ? bytes : Arrays.copyOf(bytes, length));
    }

    @Override
    public void put(String key, byte[] bytes, int length) throws IOException {
        var options = new BlockBlobSimpleUploadOptions(body(bytes, length));
        if (key.endsWith("/")) {
            if (head(key.substring(0, key.length() - 1)) instanceof Item existing) {
                // The mark must never take the place of a file.
                if (existing.isFolder()) {
                    return;
                }
                throw new FileAlreadyExistsException(existing.key());
            }
            options.setMetadata(Map.of(FOLDER, "true"));
        }
        var _ = call(() -> blob(key).uploadWithResponse(options, null, Context.NONE));
    }

    @Override
    public String startUpload(String key) {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    @Override
    public String uploadPart(String key, String upload, int number, byte[] bytes, int length) throws IOException {
        if (length == 0) {
            return NO_BLOCK;
        }
        // All the block ids of one blob must be equally long.
        String block =
                Base64.getEncoder().encodeToString((upload + HexFormat.of().toHexDigits(number)).getBytes(US_ASCII));
        return call(() -> {
            blob(key).stageBlock(block, body(bytes, length));
            return block;
        });
    }

    @Override
    public void completeUpload(String key, String upload, List<String> parts) throws IOException {
        var _ = call(() -> blob(key)
                .commitBlockList(
                        parts.stream().filter(part -> !part.equals(NO_BLOCK)).toList(), true));
    }

    /// Azure discards uncommitted blocks by itself, after a week.
    @Override
    public void abortUploads(String prefix, Predicate<String> keys) {}

    @Override
    public void copy(Item from, String to, String origin) throws IOException {
        String source =
                blob(from.key()).getBlobUrl() + (container.signature() instanceof String token ? "?" + token : "");
        var options = new BlobBeginCopyOptions(source)
                .setMetadata(Map.of(ORIGIN, origin))
                .setPollInterval(Duration.ofMillis(50));
        CopyStatusType status = call(
                () -> blob(to).beginCopy(options).waitForCompletion().getValue().getCopyStatus());
        if (status != CopyStatusType.SUCCESS) {
            throw new IOException("Azure reports the copy as " + status);
        }
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        Overlapped.forEachRequest(keys, key -> {
            var _ = call(() -> {
                try {
                    return blob(key)
                            .deleteIfExistsWithResponse(DeleteSnapshotsOptionType.INCLUDE, null, null, Context.NONE)
                            .getValue();
                } catch (BlobStorageException e) {
                    // A hierarchical account keeps a folder for as long as it holds anything.
                    if (key.endsWith("/") && e.getStatusCode() == 409) {
                        return false;
                    }
                    throw e;
                }
            });
        });
    }

    /// The library shares one pool of connections between its clients.
    @Override
    public void close() {}
}
