package dev.skep.cloud.s3;

import dev.skep.cloud.ClientSettings;
import dev.skep.cloud.Libraries;
import dev.skep.storage.Failures;
import dev.skep.storage.ObjectStore;
import dev.skep.storage.Overlapped;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MetadataDirective;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/// One bucket.
final class S3Store implements ObjectStore {
    private static final String ORIGIN = "skep-origin";
    private static final int MOST_KEYS_DELETED = 1000;
    private static final int MOST_PARTS = 10_000;

    private final String bucket;
    private final ClientSettings settings;
    private final AwsRequestOverrideConfiguration creation;
    /// A larger object is copied in parts of this size, all at once.
    private final long copyBytes;

    private final boolean deletesInBulk;
    private final S3Client client;

    S3Store(String bucket, ClientSettings settings) {
        this.bucket = bucket;
        this.settings = settings;
        var headers = AwsRequestOverrideConfiguration.builder();
        S3Clients.creationHeaders(settings).forEach(headers::putHeader);
        creation = headers.build();
        copyBytes = settings.number("multipart.threshold", 128 << 20, 5 << 20);
        deletesInBulk = settings.flag("multiobjectdelete.enable", true);
        client = S3Clients.of(settings);
    }

    private <T> T call(Failures.Call<T> request) throws IOException {
        try {
            return Libraries.call(request);
        } catch (AwsServiceException e) {
            String code =
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
            throw failure(e.statusCode(), code);
        } catch (SdkException e) {
            throw settings.explain(e);
        }
    }

    /// The service's own message is left out, since it may quote a token.
    private IOException failure(int status, @Nullable String code) {
        String answer = "S3 answered " + status + (code == null ? "" : " " + code);
        if ("NoSuchBucket".equals(code)) {
            return new IOException("there is no bucket " + bucket);
        }
        return switch (status) {
            case 404, 412 -> new NoSuchFileException(bucket);
            case 401, 403 ->
                new AccessDeniedException(
                        bucket,
                        null,
                        "permission denied (" + answer + "). Check the credentials and the bucket's policy");
            case 301, 400 ->
                new IOException(answer + ". Check fs.s3a.endpoint, its region, and that the credentials are current");
            default -> new IOException(answer);
        };
    }

    private static String version(String etag) {
        return etag.replace("\"", "");
    }

    private static String etag(String version) {
        return '"' + version + '"';
    }

    @Override
    public @Nullable Item head(String key) throws IOException {
        try {
            var found = call(
                    () -> client.headObject(request -> request.bucket(bucket).key(key)));
            // Stores that have real folders answer for those too.
            boolean folder = found.contentLength() == 0
                    && String.valueOf(found.contentType()).endsWith("directory");
            return folder
                    ? Item.folder(key + "/")
                    : new Item(
                            key,
                            found.contentLength(),
                            found.lastModified().getEpochSecond(),
                            version(found.eTag()),
                            found.metadata().get(ORIGIN));
        } catch (NoSuchFileException _) {
            return null;
        }
    }

    @Override
    public Page list(String prefix, boolean deep, @Nullable String page, int limit) throws IOException {
        var listed = call(() -> client.listObjectsV2(request -> request.bucket(bucket)
                .prefix(prefix)
                .delimiter(deep ? null : "/")
                .continuationToken(page)
                .maxKeys(limit)));
        var items = new ArrayList<Item>();
        listed.commonPrefixes().forEach(folder -> items.add(Item.folder(folder.prefix())));
        listed.contents()
                .forEach(object -> items.add(
                        object.key().endsWith("/")
                                ? Item.folder(object.key())
                                : new Item(
                                        object.key(),
                                        object.size(),
                                        object.lastModified().getEpochSecond(),
                                        version(object.eTag()),
                                        null)));
        return new Page(items, Boolean.TRUE.equals(listed.isTruncated()) ? listed.nextContinuationToken() : null);
    }

    @Override
    public void read(String key, String version, long position, byte[] target) throws IOException {
        String range = "bytes=" + position + "-" + (position + target.length - 1);
        var _ = call(() -> client.getObject(
                request ->
                        request.bucket(bucket).key(key).ifMatch(etag(version)).range(range),
                (response, body) -> {
                    // The body is read within the request, so that one which breaks off is retried with it.
                    try {
                        if (response.contentLength() != target.length
                                || body.readNBytes(target, 0, target.length) < target.length) {
                            throw new IOException("the answer was not the range that was asked for");
                        }
                    } catch (IOException e) {
                        throw RetryableException.create(e.getMessage(), e);
                    }
                    return true;
                }));
    }

    private static RequestBody body(byte[] bytes, int length) {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
    }

    @Override
    public void put(String key, byte[] bytes, int length) throws IOException {
        var _ = call(() -> client.putObject(
                request -> request.bucket(bucket).key(key).overrideConfiguration(creation), body(bytes, length)));
    }

    @Override
    public String startUpload(String key) throws IOException {
        return startUpload(key, Map.of());
    }

    private String startUpload(String key, Map<String, String> metadata) throws IOException {
        return call(() -> client.createMultipartUpload(request ->
                        request.bucket(bucket).key(key).metadata(metadata).overrideConfiguration(creation)))
                .uploadId();
    }

    @Override
    public String uploadPart(String key, String upload, int number, byte[] bytes, int length) throws IOException {
        return call(() -> client.uploadPart(
                        request ->
                                request.bucket(bucket).key(key).uploadId(upload).partNumber(number),
                        body(bytes, length)))
                .eTag();
    }

    @Override
    public void completeUpload(String key, String upload, List<String> parts) throws IOException {
        List<CompletedPart> numbered = IntStream.range(0, parts.size())
                .mapToObj(i -> CompletedPart.builder()
                        .partNumber(i + 1)
                        .eTag(parts.get(i))
                        .build())
                .toList();
        var _ = call(() -> client.completeMultipartUpload(request ->
                request.bucket(bucket).key(key).uploadId(upload).multipartUpload(all -> all.parts(numbered))));
    }

    @Override
    public void abortUploads(String prefix, Predicate<String> keys) throws IOException {
        var uploads = call(() ->
                client
                        .listMultipartUploadsPaginator(
                                request -> request.bucket(bucket).prefix(prefix))
                        .uploads()
                        .stream()
                        .filter(upload -> keys.test(upload.key()))
                        .toList());
        Overlapped.forEachRequest(uploads, upload -> abort(upload.key(), upload.uploadId()));
    }

    private void abort(String key, String upload) throws IOException {
        try {
            var _ = call(() -> client.abortMultipartUpload(
                    request -> request.bucket(bucket).key(key).uploadId(upload)));
        } catch (NoSuchFileException _) {
            // Another process was quicker.
        }
    }

    @Override
    public void copy(Item from, String to, String origin) throws IOException {
        if (from.length() > copyBytes) {
            copyInParts(from, to, origin);
            return;
        }
        var _ = call(() -> client.copyObject(request -> request.sourceBucket(bucket)
                .sourceKey(from.key())
                .destinationBucket(bucket)
                .destinationKey(to)
                .metadataDirective(MetadataDirective.REPLACE)
                .metadata(Map.of(ORIGIN, origin))
                .overrideConfiguration(creation)));
        requireUnchanged(from);
    }

    /// In place of a condition on the copy, which SeaweedFS fails for every object that was uploaded in parts.
    private void requireUnchanged(Item source) throws IOException {
        if (!(head(source.key()) instanceof Item now && now.version().equals(source.version()))) {
            throw new IOException("another program replaced it meanwhile");
        }
    }

    private void copyInParts(Item from, String to, String origin) throws IOException {
        long size = Math.max(copyBytes, Math.ceilDiv(from.length(), MOST_PARTS));
        var parts = new String[(int) Math.ceilDiv(from.length(), size)];
        String upload = startUpload(to, Map.of(ORIGIN, origin));
        try {
            Overlapped.forEachRequest(IntStream.range(0, parts.length).boxed().toList(), i -> {
                String range = "bytes=" + i * size + "-" + (Math.min(from.length(), (i + 1) * size) - 1);
                parts[i] = call(() -> client.uploadPartCopy(request -> request.sourceBucket(bucket)
                                .sourceKey(from.key())
                                .copySourceRange(range)
                                .destinationBucket(bucket)
                                .destinationKey(to)
                                .uploadId(upload)
                                .partNumber(i + 1)))
                        .copyPartResult()
                        .eTag();
            });
            requireUnchanged(from);
            completeUpload(to, upload, List.of(parts));
        } catch (IOException e) {
            abort(to, upload);
            throw e;
        }
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        int atOnce = deletesInBulk ? MOST_KEYS_DELETED : 1;
        Overlapped.forEachRequest(
                keys.stream().gather(Gatherers.windowFixed(atOnce)).toList(), this::deleteTogether);
    }

    private void deleteTogether(List<String> keys) throws IOException {
        if (keys.size() == 1) {
            var _ = call(
                    () -> client.deleteObject(request -> request.bucket(bucket).key(keys.getFirst())));
            return;
        }
        var objects = keys.stream()
                .map(key -> ObjectIdentifier.builder().key(key).build())
                .toList();
        var answer = call(() -> client.deleteObjects(request ->
                request.bucket(bucket).delete(all -> all.objects(objects).quiet(true))));
        // The request as a whole succeeds even when keys fail. Alone, each is retried or reported.
        for (S3Error failed : answer.errors()) {
            deleteTogether(List.of(failed.key()));
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
