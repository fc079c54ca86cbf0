package dev.skep.cloud.s3;

import dev.skep.cloud.ClientSettings;
import dev.skep.cloud.Libraries;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;

/// Makes Amazon's client from S3A's settings.
final class S3Clients {
    private static final Pattern REGION_IN_HOST =
            Pattern.compile("[.-]([a-z]{2}(?:-[a-z]+)+-\\d)\\.(?:vpce\\.)?amazonaws\\.com");

    private S3Clients() {}

    static S3Client of(ClientSettings settings) {
        URI endpoint = endpoint(settings, "endpoint");
        boolean central = endpoint == null || endpoint.getHost().equals("s3.amazonaws.com");
        var builder = S3Client.builder()
                .httpClientBuilder(http(settings))
                .credentialsProvider(S3Credentials.of(settings))
                .region(region(settings))
                .crossRegionAccessEnabled(central)
                .forcePathStyle(settings.flag("path.style.access", false))
                // Other makers' stores know MD5, and often not the newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .overrideConfiguration(client -> {
                    client.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                            .maxAttempts(1 + settings.number("retry.limit", 7, 0))
                            // Unasked, the SDK does not retry a document that breaks off.
                            .retryOnException(failure -> Libraries.rootCause(failure) instanceof IOException)
                            .circuitBreakerEnabled(false)
                            .build());
                    if (settings.flag("requester.pays.enabled", false)) {
                        client.putHeader("x-amz-request-payer", "requester");
                    }
                });
        return (central ? builder : builder.endpointOverride(endpoint)).build();
    }

    static @Nullable URI endpoint(ClientSettings settings, String name) {
        if (!(settings.text(name) instanceof String written)) {
            return null;
        }
        String scheme = settings.flag("connection.ssl.enabled", true) ? "https://" : "http://";
        try {
            var endpoint = new URI(written.contains("://") ? written : scheme + written);
            if (endpoint.getHost() != null) {
                return endpoint;
            }
        } catch (URISyntaxException _) {
            // Refused below.
        }
        throw settings.invalid(name, "must be a host or a URL");
    }

    /// The machine's metadata service is never asked: any region will do for a start, since S3 names the right one.
    static Region region(ClientSettings settings) {
        if (settings.text("endpoint.region") instanceof String named) {
            return Region.of(named);
        }
        Matcher inHost = REGION_IN_HOST.matcher(settings.text("endpoint", ""));
        if (inHost.find()) {
            return Region.of(inHost.group(1));
        }
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkClientException _) {
            return Region.US_EAST_1;
        }
    }

    static Apache5HttpClient.Builder http(ClientSettings settings) {
        var http = Apache5HttpClient.builder()
                .maxConnections(settings.number("connection.maximum", 500, 1))
                .connectionTimeout(settings.duration("connection.establish.timeout", Duration.ofSeconds(30)))
                .socketTimeout(settings.duration("connection.timeout", Duration.ofSeconds(200)));
        if (settings.text("proxy.host") instanceof String host) {
            boolean secure = settings.flag("proxy.ssl.enabled", false);
            int port = settings.number("proxy.port", secure ? 443 : 80, 1);
            http.proxyConfiguration(ProxyConfiguration.builder()
                    .endpoint(URI.create((secure ? "https://" : "http://") + host + ":" + port))
                    .username(settings.secret("proxy.username"))
                    .password(settings.secret("proxy.password"))
                    .build());
        }
        return http;
    }

    /// The headers that every new object is made with.
    static Map<String, String> creationHeaders(ClientSettings settings) {
        var headers = new HashMap<String, String>();
        String name = settings.text("encryption.algorithm") != null
                ? "encryption.algorithm"
                : "server-side-encryption-algorithm";
        if (settings.text(name) instanceof String algorithm) {
            headers.put(
                    "x-amz-server-side-encryption",
                    switch (algorithm) {
                        case "AES256" -> algorithm;
                        case "SSE-KMS" -> "aws:kms";
                        case "DSSE-KMS" -> "aws:kms:dsse";
                        default ->
                            throw settings.invalid(
                                    name,
                                    "names " + algorithm + ", which is not supported: use AES256, SSE-KMS or DSSE-KMS");
                    });
            String key = settings.secret("encryption.key") instanceof String given
                    ? given
                    : settings.secret("server-side-encryption.key");
            if (key != null && !algorithm.equals("AES256")) {
                headers.put("x-amz-server-side-encryption-aws-kms-key-id", key);
            }
        }
        if (settings.text("acl.default") instanceof String acl) {
            // S3A spells bucket-owner-full-control as BucketOwnerFullControl.
            headers.put("x-amz-acl", acl.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT));
        }
        if (settings.text("create.storage.class") instanceof String storageClass) {
            headers.put("x-amz-storage-class", storageClass.toUpperCase(Locale.ROOT));
        }
        return headers;
    }
}
