package dev.skep.planner.expression;

import dev.skep.function.CastMode;
import dev.skep.plan.Expr;
import dev.skep.plan.logical.Exprs;
import dev.skep.predicate.Range;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Compares a column with constants in the column's own type, where Hive's rules widened the column instead. That
/// saves a cast for each row, and lets the comparison prune partitions, buckets and row groups.
public final class Narrowing {
    private Narrowing() {}

    static Comparison comparison(Comparison comparison, Calls calls) {
        Expr value = unwidened(comparison.left());
        if (comparison.right() instanceof Expr.Constant constant
                && keepsOrder(value.type(), constant.type())
                && narrowed(constant, value.type(), calls) instanceof Expr narrow
                && calls.call(comparison.operator(), value, narrow).children().equals(List.of(value, narrow))) {
            return new Comparison(comparison.operator(), value, narrow);
        }
        return comparison;
    }

    static Expr in(Expr.In in, Calls calls) {
        Expr value = unwidened(in.value());
        if (value.type().equals(in.value().type())) {
            return in;
        }
        var values = new ArrayList<@Nullable Object>();
        for (Object wide : in.values()) {
            // A value that the narrow type cannot hold matches nothing.
            if (narrowed(new Expr.Constant(wide, in.value().type()), value.type(), calls)
                    instanceof Expr.Constant narrow) {
                values.add(narrow.value());
            }
        }
        return values.isEmpty() ? in : new Expr.In(value, values);
    }

    /// `wide` in the narrower `type`, or NULL where that would change it.
    public static Expr orNull(Expr wide, Type type) {
        Expr narrow = Exprs.cast(wide, type, CastMode.EXPLICIT);
        Expr unchanged = Exprs.test("=", Exprs.cast(narrow, wide.type(), CastMode.EXPLICIT), wide);
        return new Expr.Case(List.of(unchanged), List.of(narrow), Exprs.nullOf(type), type);
    }

    /// What `expression` casts, if that loses nothing; otherwise itself.
    public static Expr unwidened(Expr expression) {
        return expression instanceof Expr.Cast cast && isLossless(cast.value().type(), cast.type())
                ? cast.value()
                : expression;
    }

    /// `constant` in the narrower `type`, or null if that changes its value.
    private static @Nullable Expr narrowed(Expr.Constant constant, Type type, Calls calls) {
        var narrow = new Expr.Constant(calls.evaluate(new Expr.Cast(constant, type, CastMode.EXPLICIT)), type);
        Object back = calls.evaluate(new Expr.Cast(narrow, constant.type(), CastMode.EXPLICIT));
        Object value = constant.value();
        boolean same = value == null || (back != null && Range.compare(back, value) == 0);
        return same ? narrow : null;
    }

    /// Decimals of any two types compare exactly.
    private static boolean keepsOrder(Type narrow, Type wide) {
        return !narrow.equals(wide)
                && (isLossless(narrow, wide) || (narrow.kind() == Kind.DECIMAL && wide.kind() == Kind.DECIMAL));
    }

    /// Whether a cast keeps all values apart and in order.
    private static boolean isLossless(Type from, Type to) {
        if (from.kind().isText()) {
            return to == Type.Simple.STRING
                    || (from instanceof Type.Char(int length) && to instanceof Type.Char(int wide) && length <= wide)
                    || (from instanceof Type.Varchar(int most) && to instanceof Type.Varchar(int more) && most <= more);
        }
        if (from == Type.Simple.DATE) {
            return to == Type.Simple.TIMESTAMP;
        }
        if (from.kind().isInteger() && to == Type.Simple.DOUBLE) {
            return from != Type.Simple.BIGINT;
        }
        if (from.kind().isInteger() && to.kind().isInteger()) {
            return from.kind().compareTo(to.kind()) <= 0;
        }
        return to instanceof Type.Decimal wide
                && digitsOf(from) instanceof Type.Decimal narrow
                && narrow.scale() <= wide.scale()
                && narrow.precision() - narrow.scale() <= wide.precision() - wide.scale();
    }

    private static Type digitsOf(Type type) {
        return switch (type.kind()) {
            case TINYINT -> new Type.Decimal(3, 0);
            case SMALLINT -> new Type.Decimal(5, 0);
            case INT -> new Type.Decimal(10, 0);
            case BIGINT -> new Type.Decimal(19, 0);
            default -> type;
        };
    }
}
