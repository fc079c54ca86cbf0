package dev.skep.spark.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.setting.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CredentialsTest {
    @Test
    void fillsStorageKeysFromTheDriversEnvironmentAndNoOthers() {
        var written = new Settings(Map.of(
                "fs.s3a.secret.key", "${env.SECRET}",
                "fs.s3a.endpoint", "http://${env.HOST:-nowhere}:${env.PORT:-80}",
                "dfs.replication", "${env.SECRET}",
                "my.note", "${env.SECRET}"));

        Settings sent = Credentials.filledFrom(Map.of("SECRET", "a$1\\b", "HOST", "store"), written);

        assertThat(sent.values())
                .isEqualTo(Map.of(
                        "fs.s3a.secret.key", "a$1\\b",
                        "fs.s3a.endpoint", "http://store:${env.PORT:-80}",
                        "dfs.replication", "${env.SECRET}",
                        "my.note", "${env.SECRET}"));
    }
}
