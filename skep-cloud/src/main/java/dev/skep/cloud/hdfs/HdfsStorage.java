package dev.skep.cloud.hdfs;

import dev.skep.cloud.Libraries;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.Failures;
import dev.skep.storage.FileEntry;
import dev.skep.storage.FileOutput;
import dev.skep.storage.InputFile;
import dev.skep.storage.Locations;
import dev.skep.storage.RemoteInputFile;
import dev.skep.storage.StorageProvider;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/// One HDFS. Hadoop's client pages its listings, and fails over between name nodes and between replicas.
final class HdfsStorage implements StorageProvider.Client {
    private final String root;
    private final DistributedFileSystem hdfs;

    HdfsStorage(String root, Map<String, String> settings) {
        String nameNode = root.equals("hdfs:///") ? settings.getOrDefault("fs.defaultFS", root) : root;
        if (!nameNode.matches("hdfs://[^/].*")) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "A path that starts with hdfs:/// names no name node.",
                    "Set HADOOP_CONF_DIR or fs.defaultFS, write hdfs://HOST:PORT/, or map it to a local folder with"
                            + " SET skep.path.map=PREFIX=FOLDER.");
        }
        this.root = root;
        this.hdfs = call("reach", root, () -> connect(nameNode, settings));
    }

    private static DistributedFileSystem connect(String root, Map<String, String> settings) throws IOException {
        var configuration = new Configuration();
        settings.forEach(configuration::set);
        if (!configuration
                .getTrimmed("hadoop.security.authentication", "simple")
                .equalsIgnoreCase("simple")) {
            // Hadoop keeps one log-in for the whole JVM.
            UserGroupInformation.setConfiguration(configuration);
        }
        var hdfs = new DistributedFileSystem();
        hdfs.initialize(URI.create(root), configuration);
        return hdfs;
    }

    /// A name node's messages go on with its own stack trace.
    private static <T> T call(String action, String path, Failures.Call<T> call) {
        try {
            return Libraries.call(call);
        } catch (IOException | IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw Failures.of(action, path, new IOException(reason.replaceFirst(";? *For more details see.*", ""), e));
        }
    }

    private Path path(String path) {
        return new Path(null, null, path.substring(root.length() - 1));
    }

    private static FileEntry entry(String path, FileStatus status) {
        return new FileEntry(
                path,
                status.isDirectory(),
                status.getLen(),
                TimeUnit.MILLISECONDS.toNanos(status.getModificationTime()),
                Long.toString(((HdfsFileStatus) status).getFileId()));
    }

    @Override
    public @Nullable FileEntry stat(String path) {
        return call("look at", path, () -> Optional.ofNullable(find(path))).orElse(null);
    }

    private @Nullable FileEntry find(String path) throws IOException {
        try {
            return entry(path, hdfs.getFileStatus(path(path)));
        } catch (FileNotFoundException | ParentNotDirectoryException _) {
            return null;
        } catch (AccessControlException e) {
            // So HDFS answers for a path that leads through a file.
            if (String.valueOf(e.getMessage()).contains("is not a directory")) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public List<FileEntry> list(String folder) {
        Path own = path(folder);
        return call("list", folder, () -> {
            try {
                return Stream.of(hdfs.listStatus(own))
                        // A file lists as itself.
                        .filter(status -> status.getPath().depth() > own.depth())
                        .map(status ->
                                entry(Locations.child(folder, status.getPath().getName()), status))
                        .sorted(Comparator.comparing(FileEntry::path))
                        .toList();
            } catch (FileNotFoundException _) {
                return List.of();
            }
        });
    }

    @Override
    public InputFile open(FileEntry file) {
        FSDataInputStream in = call("open", file.path(), () -> hdfs.open(path(file.path())));
        return new RemoteInputFile(
                file, (position, target) -> run("read", file.path(), () -> in.readFully(position, target))) {
            @Override
            public void close() {
                super.close();
                run("close", file.path(), in::close);
            }
        };
    }

    private static void run(String action, String path, Failures.Action work) {
        var _ = call(action, path, () -> {
            work.run();
            return true;
        });
    }

    /// The data nodes sync each block as it is finished, so the file is durable once it is closed.
    @Override
    public OutputStream create(String path) {
        return new FileOutput(
                path,
                call(
                        "create",
                        path,
                        () -> hdfs.createFile(path(path))
                                .overwrite(false)
                                .recursive()
                                .syncBlock()
                                .build()),
                _ -> {});
    }

    @Override
    public void makeFolders(String path) {
        var _ = call("make the folder", path, () -> hdfs.mkdirs(path(path)));
    }

    @Override
    public void move(String from, String to) {
        run("move " + from + " to", to, () -> {
            try {
                hdfs.rename(path(from), path(to), Options.Rename.NONE);
            } catch (FileNotFoundException _) {
                hdfs.mkdirs(path(Locations.parent(to)));
                hdfs.rename(path(from), path(to), Options.Rename.NONE);
            }
        });
    }

    @Override
    public void delete(String path) {
        var _ = call("delete", path, () -> hdfs.delete(path(path), true));
    }

    /// The name node logs each change before it answers.
    @Override
    public void syncAll(String path) {}

    @Override
    public boolean canChange(String folder) {
        FileEntry existing = stat(folder);
        if (existing == null) {
            return canChange(Locations.parent(folder));
        }
        return existing.folder()
                && call("look at", folder, () -> {
                    try {
                        hdfs.access(path(folder), FsAction.WRITE_EXECUTE);
                        return true;
                    } catch (AccessControlException _) {
                        return false;
                    }
                });
    }

    @Override
    public void close() {
        run("close", root, hdfs::close);
    }
}
