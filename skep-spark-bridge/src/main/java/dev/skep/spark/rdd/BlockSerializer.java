package dev.skep.spark.rdd;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.util.ByteBufferInputStream;
import scala.reflect.ClassTag;

/// Writes each block as its length and its bytes. Keys are left out, since they only choose the partition.
final class BlockSerializer extends Serializer implements Serializable {
    private static final long serialVersionUID = 1L;

    /// This lets Spark order blocks by partition as bytes, and fetch neighbouring partitions as one.
    @Override
    public boolean supportsRelocationOfSerializedObjects() {
        return true;
    }

    @Override
    public SerializerInstance newInstance() {
        return new Instance();
    }

    private static final class Instance extends SerializerInstance {
        @Override
        public SerializationStream serializeStream(OutputStream out) {
            return new Writer(new DataOutputStream(out));
        }

        @Override
        public DeserializationStream deserializeStream(InputStream in) {
            return new Reader(new DataInputStream(in));
        }

        @Override
        public <T> ByteBuffer serialize(T block, ClassTag<T> tag) {
            var bytes = new ByteArrayOutputStream();
            serializeStream(bytes).writeObject(block, tag);
            return ByteBuffer.wrap(bytes.toByteArray());
        }

        @Override
        public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
            return deserializeStream(new ByteBufferInputStream(bytes)).readObject(tag);
        }

        @Override
        public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
            return deserialize(bytes, tag);
        }
    }

    private static final class Writer extends SerializationStream {
        private final DataOutputStream out;

        Writer(DataOutputStream out) {
            this.out = out;
        }

        @Override
        public <T> SerializationStream writeKey(T key, ClassTag<T> tag) {
            return this;
        }

        @Override
        public <T> SerializationStream writeObject(T value, ClassTag<T> tag) {
            byte[] block = (byte[]) value;
            try {
                out.writeInt(block.length);
                out.write(block);
                return this;
            } catch (IOException e) {
                throw unchanged(e);
            }
        }

        @Override
        public void flush() {
            try {
                out.flush();
            } catch (IOException e) {
                throw unchanged(e);
            }
        }

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException e) {
                throw unchanged(e);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static final class Reader extends DeserializationStream {
        private final DataInputStream in;

        Reader(DataInputStream in) {
            this.in = in;
        }

        @Override
        public <T> T readKey(ClassTag<T> tag) {
            return (T) Integer.valueOf(0);
        }

        @Override
        public <T> T readObject(ClassTag<T> tag) {
            int length;
            try {
                length = in.readInt();
            } catch (IOException e) {
                throw unchanged(e);
            }
            var block = new byte[length];
            try {
                in.readFully(block);
            } catch (IOException e) {
                // Spark would take the end of the stream within a block for a proper one, and rows would be lost.
                throw new UncheckedIOException(e);
            }
            return (T) block;
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException e) {
                throw unchanged(e);
            }
        }
    }

    /// Scala declares no exceptions, but Spark does expect these: an `EOFException` is how a stream ends.
    @SuppressWarnings("unchecked")
    private static <E extends Exception> RuntimeException unchanged(IOException failure) throws E {
        throw (E) failure;
    }
}
