package dev.skep.spark.wire;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/// Java serialization, done here because Spark's class loader cannot see the engine's classes. Both ends always run the
/// same build, since the driver ships it.
public final class Wire {
    private Wire() {}

    public static byte[] write(Serializable value) {
        return write(value, UnaryOperator.identity());
    }

    /// @param substitute sees every object within `value`, and answers what to write in its place
    public static byte[] write(Serializable value, UnaryOperator<Object> substitute) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                return substitute.apply(part);
            }
        }) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new IllegalArgumentException("A " + value.getClass().getSimpleName() + " cannot be sent: " + e, e);
        }
        return bytes.toByteArray();
    }

    public static <T> T read(byte[] bytes, Class<T> type) {
        return read(bytes, type, UnaryOperator.identity());
    }

    /// @param substitute sees every object that is read, and answers what to use in its place
    public static <T> T read(byte[] bytes, Class<T> type, UnaryOperator<Object> substitute) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object part) {
                return substitute.apply(part);
            }
        }) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException("A " + type.getSimpleName() + " cannot be received: " + e, e);
        }
    }
}
