package dev.skep.server.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The rules for URLs, which need no storage to decide.
class ReachTest {
    private final Reach reach = new Reach(
            "s3a://shop/warehouse/", List.of("hdfs://prod:8020", "abfss://c@a.dfs.core.windows.net/in"), List.of());

    @ParameterizedTest
    @CsvSource(textBlock = """
            s3a://shop/warehouse/t/p=1,                       true
            hdfs://prod:8020/any,                             true
            abfss://c@a.dfs.core.windows.net/in/x,            true
            s3a://shop/warehouse2,                            false
            s3a://shop/,                                      false
            s3a://shop2/warehouse/t,                          false
            s3://shop/warehouse/t,                            false
            s3a://shop/warehouse/../private,                  false
            s3a://shop/warehouse/.skep/postgresql-1,          false
            s3a://shop/warehouse/./.skep/postgresql-1,        false
            hdfs://prod:80201/any,                            false
            hdfs://prod:8020@other/any,                       false
            abfss://c@a.dfs.core.windows.net/in/..\\private,  false
            abfss://c@a.dfs.core.windows.net.test/in,         false
            /warehouse/t,                                     false
            """)
    void aUrlIsReachedOnlyUnderAnAllowedPrefix(String path, boolean reached) {
        assertThat(reach.locate(path) != null).isEqualTo(reached);
    }
}
