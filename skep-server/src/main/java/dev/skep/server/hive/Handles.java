package dev.skep.server.hive;

import dev.skep.server.session.Handle;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;

/// Handles as they travel.
final class Handles {
    private static final int BYTES = 16;

    private Handles() {}

    static Handle of(THandleIdentifier sent) {
        return new Handle(uuid(sent.getGuid()), uuid(sent.getSecret()));
    }

    static THandleIdentifier toThrift(Handle handle) {
        return new THandleIdentifier(bytes(handle.id()), bytes(handle.secret()));
    }

    private static UUID uuid(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(Arrays.copyOf(bytes, BYTES));
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    private static ByteBuffer bytes(UUID id) {
        return ByteBuffer.allocate(BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .flip();
    }
}
