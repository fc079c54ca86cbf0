package dev.skep.cloud.azure;

import com.azure.core.credential.TokenCredential;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.DefaultAzureCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import dev.skep.cloud.ClientSettings;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The container that a path names, and how the `fs.azure.` settings say to reach it.
///
/// @param host the account's Blob endpoint
record Container(String name, String account, String host, boolean secure, ClientSettings settings) {
    private static final Pattern ROOT = Pattern.compile("(\\w+)://([\\w$-]+)@(([\\w-]+)\\.[\\w.-]+)/");
    private static final Pattern AZURE_HOST = Pattern.compile(
            ".*\\.(core\\.(windows\\.net|chinacloudapi\\.cn|usgovcloudapi\\.net)|storage\\.azure\\.net|fabric\\.microsoft\\.com)");
    private static final Pattern TOKEN_ENDPOINT = Pattern.compile("(https://[^/]+/)([^/]+)/oauth2/.*");
    private static final String ENDPOINT = "abfs.endpoint";
    private static final String AUTHENTICATION = "account.auth.type";
    private static final String PROVIDER = "account.oauth.provider.type";

    static Container of(String root, Map<String, String> values) {
        Matcher parts = ROOT.matcher(root);
        if (!parts.matches()) {
            throw new SkepException(
                    ErrorCode.INVALID_ARGUMENT,
                    root + " does not name a container and an account.",
                    "Write abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH.");
        }
        String name = parts.group(2);
        String written = parts.group(3);
        String blob = written.replaceFirst("\\.dfs\\.", ".blob.");
        String other = written.equals(blob) ? written.replaceFirst("\\.blob\\.", ".dfs.") : blob;
        var settings = new ClientSettings(
                values,
                key -> List.of(
                        "fs.azure." + key + "." + name + "." + written,
                        "fs.azure." + key + "." + name + "." + other,
                        "fs.azure." + key + "." + written,
                        "fs.azure." + key + "." + other,
                        "fs.azure." + key));
        boolean secure = List.of("abfss", "wasbs").contains(parts.group(1)) || settings.flag("always.use.https", true);
        return new Container(name, parts.group(4), blob, secure, settings);
    }

    String endpoint() {
        String scheme = secure ? "https://" : "http://";
        if (settings.text(ENDPOINT) instanceof String given) {
            return given.contains("://") ? given : scheme + given + "/" + account;
        }
        // Whoever can declare a table could otherwise have the process's token sent to a host of their own.
        if (!AZURE_HOST.matcher(host).matches()) {
            throw settings.invalid(ENDPOINT, "must be set, since " + host + " is not one of Azure's hosts");
        }
        return scheme + host;
    }

    int retries() {
        return settings.number("io.retry.max.retries", 7, 0);
    }

    /// Null unless it is a shared access signature that gives access.
    @Nullable
    String signature() {
        if (!authentication().equals("SAS")) {
            return null;
        }
        String token =
                settings.secret("sas") instanceof String given ? given : settings.requiredSecret("sas.fixed.token");
        return token.startsWith("?") ? token.substring(1) : token;
    }

    private String authentication() {
        if (settings.text(AUTHENTICATION) instanceof String named) {
            return named;
        }
        if (settings.secret("account.key") != null) {
            return "SharedKey";
        }
        return settings.secret("sas") != null || settings.secret("sas.fixed.token") != null ? "SAS" : "OAuth";
    }

    BlobContainerClient connect() {
        var builder = new BlobServiceClientBuilder()
                .retryOptions(new RequestRetryOptions(
                        RetryPolicyType.EXPONENTIAL,
                        1 + retries(),
                        (Duration) null,
                        Duration.ofMillis(100),
                        Duration.ofSeconds(10),
                        null));
        try {
            builder.endpoint(endpoint());
        } catch (IllegalArgumentException _) {
            throw settings.invalid(ENDPOINT, "must be a host or a URL");
        }
        switch (authentication()) {
            case "SharedKey" -> builder.credential(new StorageSharedKeyCredential(account, accountKey()));
            case "SAS" -> builder.sasToken(signature());
            case "OAuth" -> builder.credential(identity());
            default -> throw settings.invalid(AUTHENTICATION, "must be SharedKey, SAS or OAuth");
        }
        return builder.buildClient().getBlobContainerClient(name);
    }

    private String accountKey() {
        String key = settings.requiredSecret("account.key");
        try {
            var _ = Base64.getDecoder().decode(key);
            return key;
        } catch (IllegalArgumentException _) {
            throw settings.invalid("account.key", "must be the account's key, in Base64");
        }
    }

    private TokenCredential identity() {
        String client = settings.secret("account.oauth2.client.id");
        return switch (ClientSettings.simpleName(settings.text(PROVIDER, ""))) {
            case "" -> new DefaultAzureCredentialBuilder().build();
            case "ClientCredsTokenProvider" -> servicePrincipal();
            case "MsiTokenProvider" ->
                new ManagedIdentityCredentialBuilder().clientId(client).build();
            case "WorkloadIdentityTokenProvider" ->
                new WorkloadIdentityCredentialBuilder()
                        .clientId(settings.requiredSecret("account.oauth2.client.id"))
                        .tenantId(settings.requiredSecret("account.oauth2.msi.tenant"))
                        .tokenFilePath(settings.text(
                                "account.oauth2.token.file", "/var/run/secrets/azure/tokens/azure-identity-token"))
                        .build();
            default ->
                throw settings.invalid(PROVIDER, "names " + settings.text(PROVIDER) + ", which is not supported");
        };
    }

    private TokenCredential servicePrincipal() {
        Matcher endpoint = TOKEN_ENDPOINT.matcher(settings.requiredSecret("account.oauth2.client.endpoint"));
        if (!endpoint.matches()) {
            throw settings.invalid("account.oauth2.client.endpoint", "must be https://HOST/TENANT/oauth2/token");
        }
        return new ClientSecretCredentialBuilder()
                .authorityHost(endpoint.group(1))
                .tenantId(endpoint.group(2))
                .clientId(settings.requiredSecret("account.oauth2.client.id"))
                .clientSecret(settings.requiredSecret("account.oauth2.client.secret"))
                .build();
    }
}
