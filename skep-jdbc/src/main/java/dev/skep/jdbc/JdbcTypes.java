package dev.skep.jdbc;

import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Locale;

/// How JDBC sees each of Hive's types. Codes, names and sizes are those of Hive's own driver.
final class JdbcTypes {
    private JdbcTypes() {}

    static int code(Type type) {
        return switch (type.kind()) {
            case VOID -> Types.NULL;
            case BOOLEAN -> Types.BOOLEAN;
            case TINYINT -> Types.TINYINT;
            case SMALLINT -> Types.SMALLINT;
            case INT -> Types.INTEGER;
            case BIGINT -> Types.BIGINT;
            case FLOAT -> Types.FLOAT;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case STRING, VARCHAR -> Types.VARCHAR;
            case CHAR -> Types.CHAR;
            case BINARY -> Types.BINARY;
            case DATE -> Types.DATE;
            case TIMESTAMP -> Types.TIMESTAMP;
            case TIMESTAMP_LOCAL_ZONE -> Types.TIMESTAMP_WITH_TIMEZONE;
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> Types.OTHER;
            case ARRAY -> Types.ARRAY;
            case MAP, UNION -> Types.JAVA_OBJECT;
            case STRUCT -> Types.STRUCT;
        };
    }

    /// The name without its parameters, such as `decimal` or `array`.
    static String name(Type type) {
        return switch (type.kind()) {
            case TIMESTAMP_LOCAL_ZONE -> type.toString();
            case UNION -> "uniontype";
            default -> type.kind().name().toLowerCase(Locale.ROOT);
        };
    }

    /// The whole type, in capitals unless it is nested and so may hold names.
    static String declared(Type type) {
        return switch (type.kind()) {
            case ARRAY, MAP, STRUCT, UNION -> type.toString();
            default -> type.toString().toUpperCase(Locale.ROOT);
        };
    }

    /// What `getObject` gives. Nested values are their text, which is what programs written for Hive expect.
    static Class<?> javaClass(Type type) {
        return switch (type.kind()) {
            case VOID -> Object.class;
            case BOOLEAN -> Boolean.class;
            case TINYINT -> Byte.class;
            case SMALLINT -> Short.class;
            case INT -> Integer.class;
            case BIGINT -> Long.class;
            case FLOAT, DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case STRING, VARCHAR, CHAR, ARRAY, MAP, STRUCT, UNION -> String.class;
            case BINARY -> byte[].class;
            case DATE -> Date.class;
            case TIMESTAMP -> Timestamp.class;
            case TIMESTAMP_LOCAL_ZONE -> OffsetDateTime.class;
            case INTERVAL_YEAR_MONTH -> Period.class;
            case INTERVAL_DAY_TIME -> Duration.class;
        };
    }

    /// Digits for a number, and characters for anything else.
    static int precision(Type type) {
        return switch (type.kind()) {
            case VOID -> 0;
            case BOOLEAN -> 1;
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INT, DATE -> 10;
            case BIGINT -> 19;
            case FLOAT -> 7;
            case DOUBLE -> 15;
            case DECIMAL -> ((Type.Decimal) type).precision();
            case CHAR -> ((Type.Char) type).length();
            case VARCHAR -> ((Type.Varchar) type).length();
            case TIMESTAMP, INTERVAL_DAY_TIME -> 29;
            case TIMESTAMP_LOCAL_ZONE -> 31;
            case INTERVAL_YEAR_MONTH -> 11;
            case STRING, BINARY, ARRAY, MAP, STRUCT, UNION -> Integer.MAX_VALUE;
        };
    }

    static int scale(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> ((Type.Decimal) type).scale();
            case FLOAT, DOUBLE -> precision(type);
            case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> 9;
            default -> 0;
        };
    }

    static int displaySize(Type type) {
        Kind kind = type.kind();
        return switch (kind) {
            case VOID, BOOLEAN -> "false".length();
            case FLOAT, DOUBLE -> "-1.2345678901234567E-308".length();
            case DECIMAL -> precision(type) + "-.".length();
            default -> precision(type) + (kind.isInteger() ? "-".length() : 0);
        };
    }
}
