import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/// Runs a name node and two data nodes on loopback until it is killed. Arguments: a folder and the name node's port.
public class Hdfs {
    public static void main(String[] arguments) throws Exception {
        var settings = new Configuration();
        // Small pages and blocks, so that listings and reads cross them.
        settings.setInt("dfs.ls.limit", 100);
        settings.set("dfs.blocksize", "1m");
        settings.setBoolean("dfs.namenode.edits.noeditlogchannelflush", true);
        settings.set("dfs.datanode.hostname", "127.0.0.1");
        try (var cluster = new MiniDFSCluster.Builder(settings, new File(arguments[0]))
                .nameNodePort(Integer.parseInt(arguments[1]))
                .numDataNodes(2)
                .build()) {
            cluster.waitActive();
            System.out.println("HDFS is ready");
            Thread.currentThread().join();
        }
    }
}
