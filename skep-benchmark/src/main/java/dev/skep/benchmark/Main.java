package dev.skep.benchmark;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Tpch;
import dev.skep.benchmark.engine.Engine;
import dev.skep.benchmark.engine.Launcher;
import dev.skep.benchmark.report.Bar;
import dev.skep.benchmark.report.Chart;
import dev.skep.benchmark.report.Report;
import dev.skep.benchmark.suite.ClusterSuite;
import dev.skep.benchmark.suite.ColdSuite;
import dev.skep.benchmark.suite.FormatsSuite;
import dev.skep.benchmark.suite.FunctionsSuite;
import dev.skep.benchmark.suite.IngestSuite;
import dev.skep.benchmark.suite.LayoutSuite;
import dev.skep.benchmark.suite.ListingSuite;
import dev.skep.benchmark.suite.LoadSuite;
import dev.skep.benchmark.suite.MemorySuite;
import dev.skep.benchmark.suite.PartitionsSuite;
import dev.skep.benchmark.suite.ReportsSuite;
import dev.skep.benchmark.suite.ServerSuite;
import dev.skep.benchmark.suite.Suite;
import dev.skep.benchmark.suite.TestsSuite;
import dev.skep.benchmark.suite.TextSuite;
import dev.skep.benchmark.suite.TpchSuite;
import dev.skep.benchmark.suite.UpdateSuite;
import dev.skep.benchmark.suite.Workplace;
import dev.skep.benchmark.worker.Disk;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "skep benchmark",
        sortOptions = false,
        description = "Times Skep and its peers side by side. Exits with 1 if a task fails or answers differ.")
public final class Main implements Callable<Integer> {
    private enum SuiteName {
        TEXT,
        COLD,
        FORMATS,
        FUNCTIONS,
        LAYOUT,
        LOAD,
        SERVER,
        TPCH,
        TPCH_ORC,
        REPORTS,
        MEMORY,
        PARTITIONS,
        LISTING,
        UPDATE,
        TESTS,
        INGEST,
        CLUSTER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final String BARS = "bars";

    private final Path root = Path.of(System.getProperty("skep.root", "")).toAbsolutePath();

    @Parameters(paramLabel = "SUITE", split = ",", description = "${COMPLETION-CANDIDATES}. Default: all.")
    private List<SuiteName> suites = List.of(SuiteName.values());

    @Option(
            names = "--peers",
            paramLabel = "PEER",
            split = ",",
            description = "duckdb, trino, spark, hive, or skep for none. Default: those in the suite's targets.")
    private @Nullable List<Engine> peers;

    @Option(names = "--scale", description = "TPC-H's scale factor. Default: 1.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--only", paramLabel = "REGEX", description = "Only the tasks whose names match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--quick", description = "Run each task once: enough to check answers, but no target.")
    private boolean quick;

    @Option(names = "--dir", description = "For data and logs. Default: target/benchmark.")
    private Path dir = root.resolve("target/benchmark");

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            split = " ",
            description =
                    "For `cold`, `tests` and `layout`: runs the script named after it, as '/opt/hive/bin/hive -f' does.")
    private List<String> hiveCommand = List.of();

    @Option(names = "--hive-url", paramLabel = "URL", description = "For the other suites: a local HiveServer2.")
    private @Nullable String hiveUrl;

    @Option(names = "--hive-classpath", paramLabel = "JARS", description = "Hive's JDBC driver.")
    private String hiveClassPath = "";

    @Option(names = "--help", usageHelp = true, description = "Print this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, _, _) -> {
                    System.err.println("skep benchmark: " + failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = dir.toAbsolutePath()
                .resolve("scale-" + scale.stripTrailingZeros().toPlainString());
        var tpch = new Tpch(scale.doubleValue(), folder.resolve("tpch-text"));
        var launcher =
                new Launcher(root, hiveUrl == null ? null : new Launcher.HiveServer(hiveUrl, hiveClassPath), quick);
        System.out.printf(
                "TPC-H scale %s, %s cores, Java %s. A ratio is that column's time over Skep's.%n%n",
                scale, Runtime.getRuntime().availableProcessors(), Runtime.version());
        boolean right = true;
        for (SuiteName name : suites) {
            Path scratch = Disk.empty(scratch(folder, name));
            Suite suite = suite(name, new Workplace(tpch, launcher, scratch, only, hiveCommand));
            Report report = suite.run(
                    peers == null
                            ? suite.defaultPeers()
                            : peers.stream().filter(peer -> peer != Engine.SKEP).toList());
            if (quick) {
                report = report.withoutTargets();
            }
            System.out.println(report.markdown());
            right &= report.problems().isEmpty();
            Disk.write(scratch.resolve(BARS), report.bars().toArray(Bar[]::new));
        }
        drawChart(folder);
        return right ? 0 : 1;
    }

    /// Draws the latest run of every suite at this scale, so that they need not all run at once.
    private void drawChart(Path folder) throws IOException {
        var bars = new ArrayList<Bar>();
        for (SuiteName name : SuiteName.values()) {
            Path file = scratch(folder, name).resolve(BARS);
            if (Files.exists(file)) {
                bars.addAll(List.of(Disk.read(file, Bar[].class)));
            }
        }
        String title = "Skep's speed over a peer's, at TPC-H scale " + scale + ".";
        System.err.println("Chart: " + Files.writeString(folder.resolve("chart.svg"), Chart.svg(title, bars)));
    }

    private static Path scratch(Path folder, SuiteName name) {
        return folder.resolve("suite-" + name);
    }

    private Suite suite(SuiteName name, Workplace place) {
        return switch (name) {
            case TEXT -> new TextSuite(place);
            case COLD -> new ColdSuite(place);
            case FORMATS -> new FormatsSuite(place);
            case FUNCTIONS -> new FunctionsSuite(place);
            case LAYOUT -> new LayoutSuite(place);
            case SERVER -> new ServerSuite(place, hiveUrl, hiveClassPath);
            case LOAD -> new LoadSuite(place);
            case TPCH -> new TpchSuite(place, Format.PARQUET);
            case TPCH_ORC -> new TpchSuite(place, Format.ORC);
            case REPORTS -> new ReportsSuite(place);
            case MEMORY -> new MemorySuite(place);
            case PARTITIONS -> new PartitionsSuite(place);
            case LISTING -> new ListingSuite(place);
            case TESTS -> new TestsSuite(place);
            case UPDATE -> new UpdateSuite(place);
            case CLUSTER -> new ClusterSuite(place);
            case INGEST -> new IngestSuite(place);
        };
    }
}
