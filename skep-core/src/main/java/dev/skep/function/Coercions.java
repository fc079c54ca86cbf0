package dev.skep.function;

import static dev.skep.type.Type.Simple.BOOLEAN;
import static dev.skep.type.Type.Simple.DOUBLE;
import static dev.skep.type.Type.Simple.STRING;
import static dev.skep.type.Type.Simple.VOID;

import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Hive's rules for which types convert to which without a CAST, and for the type in which two others meet. Each
/// common type is null when there is none.
public final class Coercions {
    /// Each converts implicitly to those after it.
    private static final List<Kind> NUMBERS =
            List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);

    private static final List<Kind> TIMES = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_LOCAL_ZONE);

    private Coercions() {}

    /// Whether Hive converts `from` to `to` unasked. This is also its test for changing a column's type.
    public static boolean isImplicit(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source == Kind.VOID) {
            return true;
        }
        if (source.isNested() || target.isNested()) {
            return pairwise(from, to, (a, b) -> isImplicit(a, b) ? b : null) != null;
        }
        if (target.isText()) {
            return source.isText() || source.isNumber() || isTime(from);
        }
        if (source.isText()) {
            return target == Kind.DOUBLE || target == Kind.DECIMAL;
        }
        return source == target || precedes(NUMBERS, source, target) || precedes(TIMES, source, target);
    }

    /// The type in which two values are compared.
    public static @Nullable Type forComparison(Type left, Type right) {
        if (left.kind().isNested() && right.kind().isNested()) {
            return pairwise(left, right, Coercions::forComparison);
        }
        Type within = withinFamily(left, right);
        if (within != null) {
            return within;
        }
        if (left.kind().isText() && readsFromText(right)) {
            return right;
        }
        if (right.kind().isText() && readsFromText(left)) {
            return left;
        }
        if (isDateAndNumber(left, right)) {
            return STRING;
        }
        return comparesAsNumber(left) && comparesAsNumber(right) ? DOUBLE : null;
    }

    /// The type of CASE, IF, COALESCE or an array whose branches have these types.
    public static @Nullable Type forBranches(Type left, Type right) {
        if (left.kind().isNested() && right.kind().isNested()) {
            return pairwise(left, right, Coercions::forBranches);
        }
        Type within = withinFamily(left, right);
        if (within != null) {
            return within;
        }
        boolean text = (left.kind().isText() && isImplicit(right, STRING))
                || (right.kind().isText() && isImplicit(left, STRING));
        return text ? STRING : null;
    }

    /// The type of a column of UNION, INTERSECT or EXCEPT.
    public static @Nullable Type forUnion(Type left, Type right) {
        if (left.kind().isNested() && right.kind().isNested()) {
            return pairwise(left, right, Coercions::forUnion);
        }
        boolean mixed = (left.kind().isNumber() && right.kind().isText())
                || (left.kind().isText() && right.kind().isNumber());
        return mixed ? null : forBranches(left, right);
    }

    /// The narrowest DECIMAL that holds every value of an exact number's type, and Hive's default for any other.
    public static Type.Decimal asDecimal(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> (Type.Decimal) type;
            case VOID -> new Type.Decimal(1, 0);
            case TINYINT -> new Type.Decimal(3, 0);
            case SMALLINT -> new Type.Decimal(5, 0);
            case INT -> new Type.Decimal(10, 0);
            case BIGINT -> new Type.Decimal(19, 0);
            default -> new Type.Decimal(Type.Decimal.MAX_PRECISION, 18);
        };
    }

    /// Whether this is DATE or one of the timestamps.
    public static boolean isTime(Type type) {
        return TIMES.contains(type.kind());
    }

    /// Whether one is a DATE and the other a number, which Hive compares as text.
    public static boolean isDateAndNumber(Type left, Type right) {
        return (left.kind() == Kind.DATE && right.kind().isNumber())
                || (left.kind().isNumber() && right.kind() == Kind.DATE);
    }

    /// The wider of two numbers, two texts or two times.
    private static @Nullable Type withinFamily(Type left, Type right) {
        if (left.equals(right) || right == VOID) {
            return left;
        }
        if (left == VOID) {
            return right;
        }
        if (left.kind().isText() && right.kind().isText()) {
            if (left instanceof Type.Char(int a) && right instanceof Type.Char(int b)) {
                return a > b ? left : right;
            }
            if (left instanceof Type.Varchar(int a) && right instanceof Type.Varchar(int b)) {
                return a > b ? left : right;
            }
            return STRING;
        }
        if (left.kind().isNumber() && right.kind().isNumber()) {
            Type wider = precedes(NUMBERS, left.kind(), right.kind()) ? right : left;
            return wider.kind() == Kind.DECIMAL ? covering(asDecimal(left), asDecimal(right)) : wider;
        }
        if (isTime(left) && isTime(right)) {
            return precedes(TIMES, left.kind(), right.kind()) ? right : left;
        }
        return null;
    }

    /// Where 38 digits are too few, the fraction gives way.
    private static Type covering(Type.Decimal left, Type.Decimal right) {
        int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        int scale = Math.min(Math.max(left.scale(), right.scale()), Type.Decimal.MAX_PRECISION - whole);
        return new Type.Decimal(whole + scale, scale);
    }

    private static boolean readsFromText(Type type) {
        return isTime(type)
                || type.kind() == Kind.BINARY
                || type.kind() == Kind.INTERVAL_DAY_TIME
                || type.kind() == Kind.INTERVAL_YEAR_MONTH;
    }

    private static boolean comparesAsNumber(Type type) {
        return type.kind().isNumber() || type.kind().isText() || type == BOOLEAN || type.kind() == Kind.TIMESTAMP;
    }

    private static boolean precedes(List<Kind> order, Kind first, Kind second) {
        return order.contains(first) && order.indexOf(first) < order.indexOf(second);
    }

    /// Applies `rule` to the matching parts of two nested types of one shape. Fields keep the left one's names.
    static @Nullable Type pairwise(Type left, Type right, BiFunction<Type, Type, @Nullable Type> rule) {
        List<Type> ours = left.parts();
        List<Type> theirs = right.parts();
        if (left.kind() != right.kind() || ours.size() != theirs.size()) {
            return null;
        }
        var common = new ArrayList<Type>();
        for (int i = 0; i < ours.size(); i++) {
            Type part = rule.apply(ours.get(i), theirs.get(i));
            if (part == null) {
                return null;
            }
            common.add(part);
        }
        return switch (left) {
            case Type.ArrayOf _ -> new Type.ArrayOf(common.getFirst());
            case Type.MapOf _ -> new Type.MapOf(common.getFirst(), common.getLast());
            case Type.Struct(List<Column> fields) -> {
                var renamed = new ArrayList<Column>();
                for (int i = 0; i < fields.size(); i++) {
                    renamed.add(new Column(fields.get(i).name(), common.get(i)));
                }
                yield new Type.Struct(renamed);
            }
            default -> new Type.Union(common);
        };
    }
}
