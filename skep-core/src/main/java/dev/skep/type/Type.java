package dev.skep.type;

import static java.util.stream.Collectors.joining;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/// One of Hive's types. Every type admits NULL. `toString` gives the name as DESCRIBE prints it.
public sealed interface Type extends Serializable {
    Kind kind();

    /// The types directly inside a nested type, and none for any other.
    default List<Type> parts() {
        return switch (this) {
            case ArrayOf(Type element) -> List.of(element);
            case MapOf(Type key, Type value) -> List.of(key, value);
            case Struct(List<Column> fields) -> Column.types(fields);
            case Union(List<Type> alternatives) -> alternatives;
            default -> List.of();
        };
    }

    /// The types that take no parameters.
    enum Simple implements Type {
        /// The type of a bare NULL.
        VOID(Kind.VOID),
        BOOLEAN(Kind.BOOLEAN),
        TINYINT(Kind.TINYINT),
        SMALLINT(Kind.SMALLINT),
        INT(Kind.INT),
        BIGINT(Kind.BIGINT),
        FLOAT(Kind.FLOAT),
        DOUBLE(Kind.DOUBLE),
        STRING(Kind.STRING),
        BINARY(Kind.BINARY),
        DATE(Kind.DATE),
        TIMESTAMP(Kind.TIMESTAMP),
        TIMESTAMP_LOCAL_ZONE(Kind.TIMESTAMP_LOCAL_ZONE),
        INTERVAL_YEAR_MONTH(Kind.INTERVAL_YEAR_MONTH),
        INTERVAL_DAY_TIME(Kind.INTERVAL_DAY_TIME);

        private final Kind kind;

        Simple(Kind kind) {
            this.kind = kind;
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public String toString() {
            return this == TIMESTAMP_LOCAL_ZONE ? "timestamp with local time zone" : name().toLowerCase(Locale.ROOT);
        }
    }

    record Decimal(int precision, int scale) implements Type {
        public static final int MAX_PRECISION = 38;
        /// The most digits that always fit in a `long`.
        public static final int MAX_SHORT_PRECISION = 18;

        public Decimal {
            requireRange("DECIMAL's precision", precision, 1, MAX_PRECISION);
            requireRange("The scale of a DECIMAL of precision " + precision, scale, 0, precision);
        }

        public boolean isShort() {
            return precision <= MAX_SHORT_PRECISION;
        }

        @Override
        public Kind kind() {
            return Kind.DECIMAL;
        }

        @Override
        public String toString() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    record Char(int length) implements Type {
        public static final int MAX_LENGTH = 255;

        public Char {
            requireRange("CHAR's length", length, 1, MAX_LENGTH);
        }

        @Override
        public Kind kind() {
            return Kind.CHAR;
        }

        @Override
        public String toString() {
            return "char(" + length + ")";
        }
    }

    record Varchar(int length) implements Type {
        public static final int MAX_LENGTH = 65_535;

        public Varchar {
            requireRange("VARCHAR's length", length, 1, MAX_LENGTH);
        }

        @Override
        public Kind kind() {
            return Kind.VARCHAR;
        }

        @Override
        public String toString() {
            return "varchar(" + length + ")";
        }
    }

    record ArrayOf(Type element) implements Type {
        @Override
        public Kind kind() {
            return Kind.ARRAY;
        }

        @Override
        public String toString() {
            return "array<" + element + ">";
        }
    }

    record MapOf(Type key, Type value) implements Type {
        @Override
        public Kind kind() {
            return Kind.MAP;
        }

        @Override
        public String toString() {
            return "map<" + key + "," + value + ">";
        }
    }

    record Struct(List<Column> fields) implements Type {
        public Struct {
            fields = List.copyOf(fields);
        }

        @Override
        public Kind kind() {
            return Kind.STRUCT;
        }

        @Override
        public String toString() {
            return fields.stream()
                    .map(field -> field.name() + ":" + field.type())
                    .collect(joining(",", "struct<", ">"));
        }
    }

    record Union(List<Type> alternatives) implements Type {
        public Union {
            alternatives = List.copyOf(alternatives);
        }

        @Override
        public Kind kind() {
            return Kind.UNION;
        }

        @Override
        public String toString() {
            return alternatives.stream().map(Type::toString).collect(joining(",", "uniontype<", ">"));
        }
    }

    private static void requireRange(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    what + " must be from " + least + " to " + most + ", not " + value + ".");
        }
    }
}
