import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.TUGIContainingTransport;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Serves Hive 3.1's own handler on loopback, which its main class cannot do. For JDK 8. The arguments are a port,
 * the schema's script and the warehouse's folder.
 */
public class Metastore3 {
    public static void main(String[] arguments) throws Exception {
        String url = "jdbc:derby:memory:metastore;create=true";
        try (Connection derby = DriverManager.getConnection(url, "APP", "mine")) {
            String script = String.join("\n", Files.readAllLines(Paths.get(arguments[1])));
            for (String statement : script.replaceAll("--.*", "").trim().split(";")) {
                derby.createStatement().execute(statement);
            }
        }
        Configuration settings = MetastoreConf.newMetastoreConf();
        settings.set("javax.jdo.option.ConnectionURL", url);
        settings.set("metastore.warehouse.dir", "file:" + arguments[2]);
        // The defaults of these two name classes of Hive's query engine.
        settings.set("metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
        settings.set("metastore.task.threads.always", EventCleanerTask.class.getName());
        TUGIBasedProcessor<?> processor = new TUGIBasedProcessor<>(
                RetryingHMSHandler.getProxy(settings, new HiveMetaStore.HMSHandler("hive3", settings, false), false));
        InetSocketAddress address =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]));
        new TThreadPoolServer(new TThreadPoolServer.Args(new TServerSocket(address))
                        .processor(processor)
                        .transportFactory(new TUGIContainingTransport.Factory()))
                .serve();
    }
}
