package dev.skep.metastore.client;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.hadoop.hive.metastore.api.UnknownTableException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/// One connection to a metastore, which threads take turns on. It is made again after it breaks.
final class Link implements AutoCloseable {
    @FunctionalInterface
    interface Read<T> {
        T from(ThriftHiveMetastore.Iface metastore) throws TException;
    }

    @FunctionalInterface
    interface Write {
        void to(ThriftHiveMetastore.Iface metastore) throws TException;
    }

    private static final Pattern URL = Pattern.compile("thrift://([\\w.-]+|\\[[\\w:]+])(?::(\\d{1,5}))?/?");
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /// Hive's own client waits as long.
    private static final Duration CALL_TIMEOUT = Duration.ofMinutes(10);

    private final String url;
    private final String host;
    private final int port;
    private ThriftHiveMetastore.@Nullable Client client;

    Link(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new SkepException(ErrorCode.INVALID_SETTING, "A metastore's URL must be thrift://HOST:PORT.");
        }
        this.url = url;
        host = parts.group(1);
        port = Integer.parseInt(Objects.requireNonNullElse(parts.group(2), "9083"));
    }

    /// Null if the metastore has no such thing. It is asked twice if the connection breaks.
    synchronized <T> @Nullable T find(Read<T> read) {
        for (boolean fresh = client == null; ; fresh = true) {
            try {
                return read.from(client());
            } catch (NoSuchObjectException | UnknownDBException | UnknownTableException absent) {
                return null;
            } catch (TException e) {
                SkepException failure = failure(e);
                if (fresh || client != null) {
                    throw failure;
                }
            }
        }
    }

    <T> List<T> list(Read<List<T>> read) {
        return Objects.requireNonNullElse(find(read), List.of());
    }

    /// Never sent twice, since the first may have been carried out.
    synchronized void write(Write write) {
        try {
            write.to(client());
        } catch (TException e) {
            throw failure(e);
        }
    }

    private ThriftHiveMetastore.Client client() throws TException {
        if (client == null) {
            var limits =
                    TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build();
            var socket =
                    new TSocket(limits, host, port, (int) CALL_TIMEOUT.toMillis(), (int) CONNECT_TIMEOUT.toMillis());
            socket.open();
            client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
            // The metastore makes folders as this user.
            client.set_ugi(System.getProperty("user.name"), List.of());
        }
        return client;
    }

    private SkepException failure(TException cause) {
        if (cause instanceof TTransportException || cause instanceof TProtocolException) {
            close();
            return new SkepException(
                    ErrorCode.CATALOG,
                    "Cannot use the metastore " + url + ": " + cause.getMessage() + ".",
                    "Check that it is running, and needs neither Kerberos nor TLS.",
                    cause);
        }
        return new SkepException(
                ErrorCode.CATALOG, "The metastore " + url + " refused: " + cause.getMessage() + ".", null, cause);
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.getInputProtocol().getTransport().close();
            client = null;
        }
    }
}
