package dev.skep.metastore.records;

import static dev.skep.catalog.ColumnStatistic.AVG_COL_LEN;
import static dev.skep.catalog.ColumnStatistic.DISTINCT_COUNT;
import static dev.skep.catalog.ColumnStatistic.MAX;
import static dev.skep.catalog.ColumnStatistic.MAX_COL_LEN;
import static dev.skep.catalog.ColumnStatistic.MIN;
import static dev.skep.catalog.ColumnStatistic.NUM_FALSES;
import static dev.skep.catalog.ColumnStatistic.NUM_NULLS;
import static dev.skep.catalog.ColumnStatistic.NUM_TRUES;

import dev.skep.catalog.ColumnStatistic;
import dev.skep.type.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.api.BinaryColumnStatsData;
import org.apache.hadoop.hive.metastore.api.BooleanColumnStatsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Date;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.jspecify.annotations.Nullable;

/// A column's statistics, between the properties that hold them and the metastore's records.
public record ColumnStatistics(Column column, Map<String, String> properties) {
    /// Null if the column has none.
    public @Nullable ColumnStatisticsObj toThrift() {
        try {
            ColumnStatisticsData data = properties.containsKey(NUM_NULLS.property(column.name())) ? data() : null;
            return data == null
                    ? null
                    : new ColumnStatisticsObj(column.name(), column.type().toString(), data);
        } catch (NumberFormatException | DateTimeException _) {
            // UPDATE STATISTICS takes any text, and a column may have changed its type since.
            return null;
        }
    }

    private @Nullable ColumnStatisticsData data() {
        long nulls = count(NUM_NULLS);
        long distinct = count(DISTINCT_COUNT);
        double averageLength = Double.parseDouble(properties.getOrDefault(AVG_COL_LEN.property(column.name()), "0"));
        return switch (column.type().kind()) {
            case BOOLEAN ->
                ColumnStatisticsData.booleanStats(
                        new BooleanColumnStatsData(count(NUM_TRUES), count(NUM_FALSES), nulls));
            case TINYINT, SMALLINT, INT, BIGINT ->
                ColumnStatisticsData.longStats(bounded(new LongColumnStatsData(nulls, distinct), Long::valueOf));
            case FLOAT, DOUBLE ->
                ColumnStatisticsData.doubleStats(bounded(new DoubleColumnStatsData(nulls, distinct), Double::valueOf));
            case DECIMAL ->
                ColumnStatisticsData.decimalStats(
                        bounded(new DecimalColumnStatsData(nulls, distinct), text -> decimal(new BigDecimal(text))));
            case DATE ->
                ColumnStatisticsData.dateStats(bounded(
                        new DateColumnStatsData(nulls, distinct),
                        text -> new Date(LocalDate.parse(text).toEpochDay())));
            case STRING, CHAR, VARCHAR ->
                ColumnStatisticsData.stringStats(
                        new StringColumnStatsData(count(MAX_COL_LEN), averageLength, nulls, distinct));
            case BINARY ->
                ColumnStatisticsData.binaryStats(new BinaryColumnStatsData(count(MAX_COL_LEN), averageLength, nulls));
            default -> null;
        };
    }

    private long count(ColumnStatistic statistic) {
        return Long.parseLong(properties.getOrDefault(statistic.property(column.name()), "0"));
    }

    /// Every record that has bounds has them as its first two fields.
    private <F extends TFieldIdEnum, T extends TBase<T, F>> T bounded(T data, Function<String, Object> parser) {
        String low = properties.get(MIN.property(column.name()));
        String high = properties.get(MAX.property(column.name()));
        if (low != null && high != null) {
            data.setFieldValue(data.fieldForId(1), parser.apply(low));
            data.setFieldValue(data.fieldForId(2), parser.apply(high));
        }
        return data;
    }

    private static Decimal decimal(BigDecimal value) {
        return new Decimal(
                (short) value.scale(), ByteBuffer.wrap(value.unscaledValue().toByteArray()));
    }

    /// Removes a column's statistics from `properties`.
    public static void remove(String column, Map<String, String> properties) {
        for (ColumnStatistic statistic : ColumnStatistic.values()) {
            properties.remove(statistic.property(column.toLowerCase(Locale.ROOT)));
        }
    }

    /// Puts `sent` in `properties`. The records' fields have the names that UPDATE STATISTICS uses.
    public static void put(ColumnStatisticsObj sent, Map<String, String> properties) {
        remove(sent.getColName(), properties);
        put((TBase<?, ?>) sent.getStatsData().getFieldValue(), sent.getColName().toLowerCase(Locale.ROOT), properties);
    }

    private static <F extends TFieldIdEnum> void put(TBase<?, F> data, String column, Map<String, String> properties) {
        for (int id = 1; data.fieldForId(id) != null; id++) {
            F field = data.fieldForId(id);
            for (ColumnStatistic statistic : ColumnStatistic.values()) {
                if (statistic.settingName().equals(field.getFieldName())
                        && data.isSet(field)
                        && text(data.getFieldValue(field)) instanceof String text) {
                    properties.put(statistic.property(column), text);
                }
            }
        }
    }

    private static @Nullable String text(Object value) {
        return switch (value) {
            case Decimal decimal ->
                new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale()).toString();
            case Date date -> LocalDate.ofEpochDay(date.getDaysSinceEpoch()).toString();
            case Number number -> number.toString();
            default -> null;
        };
    }
}
