package dev.skep.cloud;

import static dev.skep.cloud.Site.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.common.StorageSharedKeyCredential;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.session.Access;
import dev.skep.storage.Copier;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Endpoints and credentials: where they come from, who may change them, and that secrets never show.
class SettingsTest {
    @TempDir
    Path folder;

    /// Settings under which a client that did start would reach only a port of this test's own.
    private static Map<String, String> nowhere(FaultyProxy proxy) {
        proxy.spoil(_ -> FaultyProxy.Fault.BUSY);
        String endpoint = "http://127.0.0.1:" + proxy.port();
        return Map.of(
                "fs.s3a.endpoint",
                endpoint,
                "fs.s3a.path.style.access",
                "true",
                "fs.s3a.access.key",
                "id",
                "fs.s3a.secret.key",
                Site.SECRET,
                "fs.s3a.retry.limit",
                "0",
                "fs.azure.abfs.endpoint",
                endpoint + "/skep",
                "fs.azure.account.key",
                Site.SECRET,
                "fs.azure.io.retry.max.retries",
                "0");
    }

    private static String trace(Throwable failure) {
        var text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x=1                                         | s3a://b/t             | S3 answered 503
                    x=1                                         | wasb://c@skep.test/t  | Azure answered 503
                    x=1                                         | s3a://id:se/cret@b/t  | holds a password
                    x=1                                         | s3a:///t              | does not name a bucket
                    x=1                                         | abfs://skep.test/t    | does not name a container
                    x=1                                         | hdfs:///t             | names no name node
                    x=1                                         | gs://b/t              | gs: is not supported
                    fs.s3a.bucket.b.multipart.size=big          | s3a://b/t             | fs.s3a.bucket.b.multipart.size must be a number
                    fs.s3a.path.style.access=yes                | s3://b/t              | must be true or false
                    fs.s3a.secret.key=                          | s3a://b/t             | fs.s3a.secret.key must be set
                    fs.s3a.aws.credentials.provider=my.Provider | s3a://b/t             | names my.Provider, which is not supported
                    fs.s3a.encryption.algorithm=CSE-KMS         | s3a://b/t             | CSE-KMS, which is not supported
                    fs.azure.account.key=se cret!               | abfs://c@skep.test/t  | in Base64
                    fs.azure.account.auth.type=Custom           | abfs://c@skep.test/t  | must be SharedKey, SAS or OAuth
                    fs.azure.abfs.endpoint=                     | abfss://c@skep.test/t | not one of Azure's hosts
                    """)
    void aFaultIsNamedAndChangesNothing(String setting, String location, String message) {
        try (var proxy = new FaultyProxy(0);
                var warehouse = Warehouse.open(folder, nowhere(proxy))) {
            Session session = warehouse.session();
            session.run("SET " + setting);
            assertThatThrownBy(() -> session.run("CREATE TABLE t (n INT) LOCATION '" + location + "'"))
                    .hasMessageContaining(message)
                    .satisfies(failure -> assertThat(trace(failure)).doesNotContain(Site.SECRET, "se/cret", "se cret"));
            assertThat(rows(session, "SHOW TABLES")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.s3a.secret.key",
                "fs.s3a.bucket.b.session.token",
                "fs.s3a.server-side-encryption.key",
                "fs.azure.account.key.a.dfs.core.windows.net",
                "fs.azure.sas.c.a.blob.core.windows.net",
                "fs.azure.account.oauth2.client.secret"
            })
    void aSecretIsNeverShown(String key) {
        try (var warehouse = Warehouse.open(folder, Map.of(key, "hush"))) {
            Session remote = warehouse.session(Map.of(), new Access("guest", false, false));
            assertThat(rows(warehouse.session(), "SET " + key)).containsExactly(key + "=***");
            assertThat(rows(remote, "SET")).noneMatch(line -> line.contains("hush"));
            for (String reference : new String[] {key, "hiveconf:" + key}) {
                assertThatThrownBy(() -> remote.run("SELECT '${" + reference + "}'"))
                        .hasMessageContaining("Permission denied");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET fs.s3a.endpoint=x",
                "SET hiveconf:fs.s3a.bucket.b.proxy.host=x",
                "SET fs.azure.abfs.endpoint=x",
                "SET dfs.namenode.rpc-address.prod.one=x",
                "SET hadoop.security.credential.provider.path=x"
            })
    void aRemoteSessionCannotRedirectAClient(String statement) {
        try (var warehouse = Warehouse.open(folder)) {
            Session remote = warehouse.session(Map.of(), new Access("guest", false, false));
            assertThatThrownBy(() -> remote.run(statement)).hasMessageContaining("Permission denied");
            remote.run("SET dfs.replication=2");
        }
    }

    @Test
    void aRemoteWarehouseNeedsACatalogOfItsOwn() {
        assertThatThrownBy(() -> Warehouse.open("memory://tables/w", Map.of())).hasMessageContaining("--catalog");
        try (var site = new Site(Site.Kind.MEMORY)) {
            site.open("memory://tables/one", folder).close();
            try (var other = site.open("memory://tables/other", folder)) {
                assertThatThrownBy(other::catalog).hasMessageContaining("belongs to the warehouse memory://tables/one");
            }
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("dev.skep.cloud.Site#overHttp")
    void eachSessionHasItsOwnCredentials(Site.Kind kind) {
        String wrong = "d3Jvbmctc2VjcmV0";
        try (var site = new Site(kind);
                var warehouse = Warehouse.open(folder)) {
            Session right = warehouse.session();
            Session other = warehouse.session();
            site.settings.forEach(right::set);
            site.settings.forEach((key, value) -> other.set(key, value.replace(Site.SECRET, wrong)));
            right.run("CREATE TABLE t LOCATION '" + site.newFolder() + "' AS SELECT 1 AS n");

            assertThatThrownBy(() -> rows(other, "SELECT * FROM t"))
                    .hasMessageContaining("permission denied")
                    .satisfies(failure -> assertThat(trace(failure)).doesNotContain(wrong));
            assertThat(rows(right, "SELECT * FROM t")).containsExactly("1");
        }
    }

    @Test
    void aBucketThatCanOnlyBeReadRefusesAChangeBeforeItIsCommitted() throws IOException {
        assumeTrue(Site.Kind.S3.port() != null);
        try (var site = new Site(Site.Kind.S3);
                var warehouse = Warehouse.open(folder.resolve("warehouse"), site.settings)) {
            String home = site.newFolder();
            Copier.writeText(site.storage(), home + "/t/rows", "1\n");
            Session session = warehouse.session();
            session.set("hadoop.security.credential.provider.path", keyStore("fs.s3a.access.key", "reader"));
            session.run("CREATE TABLE t (n INT) LOCATION '" + home + "/t'; CREATE TABLE none (n INT) LOCATION '" + home
                    + "/none'");

            assertThatThrownBy(() -> session.run("TRUNCATE TABLE t"))
                    .hasMessageContaining("permission denied")
                    .hasMessageNotContaining("committed");
            assertThat(rows(session, "SELECT * FROM t UNION ALL SELECT * FROM none"))
                    .containsExactly("1");
        }
    }

    private String keyStore(String key, String value) throws IOException {
        String url = "localjceks://file" + folder.resolve("keys.jceks");
        var configuration = new Configuration(false);
        configuration.set(CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH, url);
        CredentialProvider store =
                CredentialProviderFactory.getProviders(configuration).getFirst();
        store.createCredentialEntry(key, value.toCharArray());
        store.flush();
        return url;
    }

    @Test
    void aSharedAccessSignatureServesInPlaceOfTheKey() {
        assumeTrue(Site.Kind.AZURE.port() != null);
        try (var site = new Site(Site.Kind.AZURE)) {
            String signature = new BlobServiceClientBuilder()
                    .endpoint(site.settings.get("fs.azure.abfs.endpoint"))
                    .credential(new StorageSharedKeyCredential("skep", Site.SECRET))
                    .buildClient()
                    .getBlobContainerClient("tables")
                    .generateSas(new BlobServiceSasSignatureValues(
                            OffsetDateTime.now(ZoneOffset.UTC).plusHours(1),
                            BlobContainerSasPermission.parse("racwdl")));
            site.settings.values().remove(Site.SECRET);
            site.settings.put("fs.azure.sas.tables.skep.blob.core.windows.net", "?" + signature);
            try (var warehouse = site.open(site.newFolder(), folder)) {
                Session session = warehouse.session();
                session.run("CREATE TABLE t AS SELECT 1 AS n; ALTER TABLE t RENAME TO u");
                assertThat(rows(session, "SELECT * FROM u")).containsExactly("1");
            }
        }
    }
}
