package dev.skep.vector;

import java.util.Arrays;

/// Turns batches into bytes, in a buffer that it reuses, for [BatchDecoder] of the same build to read.
///
/// A vector is its size, any NULL flags, and its arrays. An array of integers is its least value, a width in bytes, and
/// each value's distance from the least in that width. Those are written and read as whole, overlapping words.
public final class BatchEncoder {
    private byte[] bytes = {};
    private int length;

    /// Answers how many of [#bytes] now hold `batch`.
    public int encode(Batch batch) {
        length = 0;
        write(batch.size());
        for (int i = 0; i < batch.columnCount(); i++) {
            write(batch.column(i));
        }
        // So that the last value can be read as a word.
        claim(Long.BYTES);
        return length;
    }

    public byte[] bytes() {
        return bytes;
    }

    private void write(Vector vector) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        write(nulls == null ? size : ~size);
        if (nulls != null) {
            int at = claim(size);
            for (int i = 0; i < size; i++) {
                bytes[at + i] = (byte) (nulls[i] ? 1 : 0);
            }
        }
        switch (vector) {
            case LongVector longs -> write(longs.values(), size);
            case DoubleVector doubles -> write(doubles.values(), size);
            case WideVector wide -> {
                write(wide.highs(), size);
                write(wide.lows(), size);
            }
            case BytesVector text -> writeText(text, size);
            case ArrayVector arrays -> {
                write(arrays.starts(), size);
                write(arrays.lengths(), size);
                write(arrays.elements());
            }
            case StructVector structs -> {
                for (int i = 0; i < structs.fieldCount(); i++) {
                    write(structs.field(i));
                }
            }
            case DictionaryVector _ -> throw new IllegalArgumentException("Only flat vectors are encoded");
        }
    }

    private void writeText(BytesVector text, int size) {
        write(text.lengths(), size);
        int packed = text.packedLength(0, size);
        if (packed > 0) {
            int at = claim(packed);
            System.arraycopy(text.data(), text.start(0), bytes, at, packed);
            return;
        }
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        long total = 0;
        for (int i = 0; i < size; i++) {
            total += lengths[i];
        }
        for (int i = 0, at = claim(total); i < size; at += lengths[i++]) {
            BytesVector.copy(text.data(), starts[i], bytes, at, lengths[i]);
        }
    }

    private void write(long[] values, int size) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        int width = writeRange(least, most);
        int at = claim((long) width * size);
        byte[] target = bytes;
        for (int i = 0; width > 0 && i < size; i++, at += width) {
            Words.setLong(target, at, values[i] - least);
        }
    }

    private void write(int[] values, int size) {
        int least = Integer.MAX_VALUE;
        int most = 0;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        int width = writeRange(least, most);
        int at = claim((long) width * size);
        byte[] target = bytes;
        for (int i = 0; width > 0 && i < size; i++, at += width) {
            Words.setInt(target, at, values[i] - least);
        }
    }

    private void write(double[] values, int size) {
        int at = claim((long) Double.BYTES * size);
        for (int i = 0; i < size; i++) {
            Words.setLong(bytes, at + Double.BYTES * i, Double.doubleToRawLongBits(values[i]));
        }
    }

    /// Answers the width.
    private int writeRange(long least, long most) {
        int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
        write(least);
        write(width);
        return width;
    }

    private void write(long word) {
        int at = claim(Long.BYTES);
        Words.setLong(bytes, at, word);
    }

    /// Answers where the next `count` bytes go. A little more is writable after them.
    private int claim(long count) {
        if (length + count + BytesVector.SHORT_VALUE > bytes.length) {
            bytes = Arrays.copyOf(bytes, Growth.next(bytes.length, length + count + BytesVector.SHORT_VALUE));
        }
        int at = length;
        length += (int) count;
        return at;
    }
}
