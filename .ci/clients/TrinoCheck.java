import io.trino.plugin.hive.HivePlugin;
import io.trino.testing.StandaloneQueryRunner;
import io.trino.testing.TestingSession;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Collectors;

/// Prints what Trino reads through a metastore. The arguments are its URL and statements.
class TrinoCheck {
    void main(String[] arguments) {
        try {
            var runner = new StandaloneQueryRunner(TestingSession.testSessionBuilder()
                    .setCatalog("hive")
                    .setSchema("default")
                    .build());
            runner.installPlugin(new HivePlugin());
            runner.createCatalog(
                    "hive",
                    "hive",
                    Map.of(
                            "hive.metastore",
                            "thrift",
                            "hive.metastore.uri",
                            arguments[0],
                            "fs.hadoop.enabled",
                            "true"));
            // Trino takes over System.out for its log.
            var out = new PrintStream(new FileOutputStream(FileDescriptor.out), true);
            for (int i = 1; i < arguments.length; i++) {
                for (var row : runner.execute(arguments[i]).getMaterializedRows()) {
                    out.println(row.getFields().stream().map(String::valueOf).collect(Collectors.joining("\t")));
                }
            }
        } catch (RuntimeException e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }
}
