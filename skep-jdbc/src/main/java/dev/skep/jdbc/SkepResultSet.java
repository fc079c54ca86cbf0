package dev.skep.jdbc;

import dev.skep.RowSource;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The half of a result set that reads the current row's values.
abstract class SkepResultSet extends Cursor {
    private static final Completion<SkepResultSet> COMPLETION = new Completion<>(SkepResultSet.class);

    private boolean wasNull;

    SkepResultSet(RowSource rows, @Nullable SkepStatement statement, long maxRows, boolean empty) {
        super(rows, statement, maxRows, empty);
    }

    /// Makes the first row at once, so that most failures are met by `execute`, within its time limit.
    static SkepResultSet open(RowSource rows, @Nullable SkepStatement statement, long maxRows) throws SQLException {
        return COMPLETION.create(rows, statement, maxRows, !Errors.call(rows::next));
    }

    private Type type(int index) throws SQLException {
        return rows.columns().get(position(index)).type();
    }

    private @Nullable Object value(int index) throws SQLException {
        Object value = rows.get(position(index));
        wasNull = value == null;
        return value;
    }

    private <T> T valueOr(int index, Class<T> target, T ifNull) throws SQLException {
        Object value = value(index);
        return value == null ? ifNull : Conversions.to(target, value);
    }

    @Override
    public @Nullable String getString(int index) throws SQLException {
        String text = rows.text(position(index));
        wasNull = text == null;
        // Hive's driver prints a java.sql.Timestamp, which always has a fraction.
        return text != null && type(index).kind() == Kind.TIMESTAMP && text.indexOf('.') < 0 ? text + ".0" : text;
    }

    @Override
    public @Nullable Object getObject(int index) throws SQLException {
        return getObject(index, JdbcTypes.javaClass(type(index)));
    }

    @Override
    public <T> @Nullable T getObject(int index, Class<T> target) throws SQLException {
        if (target == String.class) {
            return target.cast(getString(index));
        }
        Object value = value(index);
        return value == null ? null : Conversions.to(target, value);
    }

    @Override
    public @Nullable Date getDate(int index, @Nullable Calendar calendar) throws SQLException {
        LocalDate date = getObject(index, LocalDate.class);
        return date == null
                ? null
                : new Date(date.atStartOfDay(Conversions.zoneOf(calendar))
                        .toInstant()
                        .toEpochMilli());
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar calendar) throws SQLException {
        return switch (value(index)) {
            case null -> null;
            case Instant instant -> Timestamp.from(instant);
            case Object value ->
                Timestamp.from(Conversions.to(LocalDateTime.class, value)
                        .atZone(Conversions.zoneOf(calendar))
                        .toInstant());
        };
    }

    @Override
    public @Nullable Array getArray(int index) throws SQLException {
        if (!(type(index) instanceof Type.ArrayOf(Type element))) {
            throw Errors.misuse("Column " + index + " is of type " + type(index) + ", not an array.");
        }
        return value(index) instanceof List<?> elements ? SkepArray.COMPLETION.create(element, elements) : null;
    }

    @Override
    public @Nullable InputStream getBinaryStream(int index) throws SQLException {
        byte[] bytes = getBytes(index);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable Reader getCharacterStream(int index) throws SQLException {
        String text = getString(index);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public boolean getBoolean(int index) throws SQLException {
        return valueOr(index, Boolean.class, false);
    }

    @Override
    public byte getByte(int index) throws SQLException {
        return valueOr(index, Byte.class, (byte) 0);
    }

    @Override
    public short getShort(int index) throws SQLException {
        return valueOr(index, Short.class, (short) 0);
    }

    @Override
    public int getInt(int index) throws SQLException {
        return valueOr(index, Integer.class, 0);
    }

    @Override
    public long getLong(int index) throws SQLException {
        return valueOr(index, Long.class, 0L);
    }

    @Override
    public float getFloat(int index) throws SQLException {
        return valueOr(index, Float.class, 0f);
    }

    @Override
    public double getDouble(int index) throws SQLException {
        return valueOr(index, Double.class, 0d);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
        return getObject(index, BigDecimal.class);
    }

    @Override
    public byte @Nullable [] getBytes(int index) throws SQLException {
        return getObject(index, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int index) throws SQLException {
        return getObject(index, Date.class);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int index) throws SQLException {
        return getObject(index, Timestamp.class);
    }

    @Override
    public @Nullable String getNString(int index) throws SQLException {
        return getObject(index, String.class);
    }

    @Override
    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    @Override
    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    @Override
    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    @Override
    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    @Override
    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    @Override
    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    @Override
    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    @Override
    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public @Nullable String getNString(String label) throws SQLException {
        return getNString(findColumn(label));
    }

    @Override
    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    @Override
    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    @Override
    public @Nullable Array getArray(String label) throws SQLException {
        return getArray(findColumn(label));
    }

    @Override
    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    @Override
    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    @Override
    public @Nullable Date getDate(String label, @Nullable Calendar calendar) throws SQLException {
        return getDate(findColumn(label), calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar) throws SQLException {
        return getTimestamp(findColumn(label), calendar);
    }

    @Override
    public <T> @Nullable T getObject(String label, Class<T> target) throws SQLException {
        return getObject(findColumn(label), target);
    }
}
