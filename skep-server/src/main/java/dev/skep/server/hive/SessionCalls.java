package dev.skep.server.hive;

import dev.skep.Session;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.server.security.Users.User;
import dev.skep.server.session.RemoteSession;
import dev.skep.server.session.Sessions;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.jspecify.annotations.Nullable;

/// Opens and closes the sessions of one connection.
final class SessionCalls {
    static final TProtocolVersion NEWEST = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10;
    private static final TProtocolVersion OLDEST = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6;
    private static final String FETCH_SIZE = "hive.server2.thrift.resultset.default.fetch.size";
    private static final String PROXY_USER = "hive.server2.proxy.user";

    private final Sessions sessions;
    private final @Nullable User user;
    private final Set<RemoteSession> opened = ConcurrentHashMap.newKeySet();

    SessionCalls(Sessions sessions, @Nullable User user) {
        this.sessions = sessions;
        this.user = user;
    }

    TOpenSessionResp open(TOpenSessionReq request) {
        TProtocolVersion version = request.getClient_protocol();
        if (version.getValue() < OLDEST.getValue()) {
            throw SkepException.notSupported("A protocol older than version 6, which came with Hive 0.13,");
        }
        Map<String, String> configuration = Objects.requireNonNullElse(request.getConfiguration(), Map.of());
        RemoteSession session = sessions.open(
                user, claimedName(request.getUsername(), configuration.get(PROXY_USER)), version.getValue());
        try {
            configuration.forEach((key, value) -> configure(session.local(), key, value));
        } catch (SkepException e) {
            sessions.close(session);
            throw e;
        }
        opened.add(session);
        var response = new TOpenSessionResp(Statuses.success(), version);
        response.setSessionHandle(new TSessionHandle(Handles.toThrift(session.handle())));
        response.setConfiguration(
                Map.of(FETCH_SIZE, Objects.requireNonNullElse(session.local().setting(FETCH_SIZE), "10000")));
        return response;
    }

    private @Nullable String claimedName(@Nullable String given, @Nullable String proxied) {
        if (user != null && proxied != null && !proxied.equals(user.name())) {
            throw new SkepException(
                    ErrorCode.PERMISSION_DENIED,
                    "Permission denied: " + user.name() + " cannot act as " + proxied + ".");
        }
        return proxied != null ? proxied : given;
    }

    private static void configure(Session session, String key, String value) {
        if (key.equals("use:database")) {
            session.use(value.isEmpty() ? "default" : value);
        } else if (key.startsWith("set:hivevar:")) {
            session.define(key.substring("set:hivevar:".length()), value);
        } else {
            session.set(key.replaceFirst("^(set:)?(hiveconf:)?", ""), value);
        }
    }

    void close(TSessionHandle handle) {
        RemoteSession session = sessions.session(Handles.of(handle.getSessionId()));
        opened.remove(session);
        sessions.close(session);
    }

    void closeAll() {
        opened.forEach(sessions::close);
    }
}
