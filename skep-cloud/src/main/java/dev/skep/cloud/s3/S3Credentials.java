package dev.skep.cloud.s3;

import dev.skep.cloud.ClientSettings;
import java.net.URI;
import java.util.ArrayList;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;

/// Chooses credentials as S3A's settings do. A provider is known by its class's last name, so that the names of
/// Hadoop's and of both of Amazon's libraries all serve.
final class S3Credentials {
    private static final String PROVIDERS = "aws.credentials.provider";
    private static final String ROLE_PROVIDERS = "assumed.role.credentials.provider";

    private S3Credentials() {}

    static AwsCredentialsProvider of(ClientSettings settings) {
        AwsCredentialsProvider chosen = listedIn(PROVIDERS, settings);
        return () -> {
            try {
                return chosen.resolveCredentials();
            } catch (SdkClientException e) {
                // A chain tells of each of its links, at great length.
                throw String.valueOf(e.getMessage()).startsWith("Unable to load credentials")
                        ? SdkClientException.create("no credentials were found. Set fs.s3a.access.key and"
                                + " fs.s3a.secret.key, or AWS_PROFILE, or run where the machine has a role")
                        : e;
            }
        };
    }

    private static AwsCredentialsProvider listedIn(String name, ClientSettings settings) {
        boolean hasKeys = settings.secret("access.key") != null || settings.secret("secret.key") != null;
        String names = settings.text(name, hasKeys ? "SimpleAWSCredentialsProvider" : "DefaultCredentialsProvider");
        var chain = new ArrayList<AwsCredentialsProvider>();
        for (String className : names.split("[,\\s]+", -1)) {
            switch (ClientSettings.simpleName(className)) {
                case "" -> {}
                case "SimpleAWSCredentialsProvider", "TemporaryAWSCredentialsProvider" -> {
                    if (hasKeys) {
                        chain.add(StaticCredentialsProvider.create(keys(settings)));
                    }
                }
                case "AnonymousAWSCredentialsProvider", "AnonymousCredentialsProvider" ->
                    chain.add(AnonymousCredentialsProvider.create());
                case "EnvironmentVariableCredentialsProvider" ->
                    chain.add(EnvironmentVariableCredentialsProvider.create());
                case "ProfileCredentialsProvider", "ProfileAWSCredentialsProvider" ->
                    chain.add(ProfileCredentialsProvider.create());
                case "WebIdentityTokenCredentialsProvider", "WebIdentityTokenFileCredentialsProvider" ->
                    chain.add(WebIdentityTokenFileCredentialsProvider.create());
                case "IAMInstanceCredentialsProvider",
                        "InstanceProfileCredentialsProvider",
                        "ContainerCredentialsProvider",
                        "EC2ContainerCredentialsProviderWrapper" -> {
                    chain.add(ContainerCredentialsProvider.builder().build());
                    chain.add(InstanceProfileCredentialsProvider.create());
                }
                case "DefaultCredentialsProvider", "DefaultAWSCredentialsProviderChain" ->
                    chain.add(DefaultCredentialsProvider.builder().build());
                case String role
                when role.equals("AssumedRoleCredentialProvider") && name.equals(PROVIDERS) ->
                    chain.add(assumedRole(settings));
                default -> throw settings.invalid(name, "names " + className + ", which is not supported");
            }
        }
        if (chain.isEmpty()) {
            throw settings.invalid("access.key", "must be set");
        }
        return chain.size() == 1
                ? chain.getFirst()
                : AwsCredentialsProviderChain.builder()
                        .credentialsProviders(chain)
                        .build();
    }

    private static AwsCredentials keys(ClientSettings settings) {
        String id = settings.requiredSecret("access.key");
        String secret = settings.requiredSecret("secret.key");
        return settings.secret("session.token") instanceof String token
                ? AwsSessionCredentials.create(id, secret, token)
                : AwsBasicCredentials.create(id, secret);
    }

    private static AwsCredentialsProvider assumedRole(ClientSettings settings) {
        if (settings.text("assumed.role.arn") == null) {
            throw settings.invalid("assumed.role.arn", "must be set");
        }
        var sts = StsClient.builder()
                .httpClientBuilder(S3Clients.http(settings))
                .credentialsProvider(listedIn(ROLE_PROVIDERS, settings))
                .region(
                        settings.text("assumed.role.sts.endpoint.region") instanceof String named
                                ? Region.of(named)
                                : S3Clients.region(settings));
        if (S3Clients.endpoint(settings, "assumed.role.sts.endpoint") instanceof URI endpoint) {
            sts.endpointOverride(endpoint);
        }
        return StsAssumeRoleCredentialsProvider.builder()
                .stsClient(sts.build())
                .refreshRequest(request -> request.roleArn(settings.text("assumed.role.arn"))
                        .roleSessionName(settings.text("assumed.role.session.name", "skep"))
                        .externalId(settings.text("assumed.role.external.id"))
                        .policy(settings.text("assumed.role.policy")))
                .build();
    }
}
