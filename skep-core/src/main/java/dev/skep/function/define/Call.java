package dev.skep.function.define;

import static dev.skep.type.Type.Simple.STRING;
import static dev.skep.type.Type.Simple.VOID;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.function.Argument;
import dev.skep.function.BoundTable;
import dev.skep.function.CastMode;
import dev.skep.function.Casts;
import dev.skep.function.Coercions;
import dev.skep.function.FunctionContext;
import dev.skep.function.SqlFunction.Description;
import dev.skep.function.kernel.Signature;
import dev.skep.setting.SkepSettings;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One call being bound. Each argument's parameter type starts as its own, and changes as the function says what it
/// takes; whatever does not fit fails with the function's usage.
public final class Call {
    private final Description description;
    private final List<Argument> arguments;
    private final FunctionContext context;
    private final List<Type> types = new ArrayList<>();

    Call(Description description, List<Argument> arguments, FunctionContext context) {
        this.description = description;
        this.arguments = arguments;
        this.context = context;
        for (Argument argument : arguments) {
            types.add(argument.type());
        }
    }

    public String name() {
        return description.name();
    }

    public FunctionContext context() {
        return context;
    }

    public ZoneId zone() {
        return context.settings().get(SkepSettings.TIME_ZONE);
    }

    public Overflow overflow(Type type) {
        return Overflow.of("The result of " + name(), type, context);
    }

    public int count() {
        return arguments.size();
    }

    /// The parameter type so far.
    public Type type(int index) {
        if (index >= count()) {
            throw wrongCount("at least " + (index + 1));
        }
        return types.get(index);
    }

    public Kind kind(int index) {
        return type(index).kind();
    }

    public List<Type> types() {
        return List.copyOf(types);
    }

    public boolean isConstant(int index) {
        return arguments.get(index).constant();
    }

    /// The Java value, in its parameter type, of an argument that must be constant.
    public @Nullable Object constant(int index) {
        Argument argument = arguments.get(index);
        if (!argument.constant()) {
            throw mismatch("Argument " + (index + 1) + " of " + name() + " must be a constant.");
        }
        return argument.type().equals(type(index))
                ? argument.value()
                : Casts.bind(argument.type(), type(index), CastMode.EXPLICIT, context)
                        .evaluate(Collections.singletonList(argument.value()));
    }

    /// A constant that must not be NULL.
    public <T> T constant(int index, Class<T> javaClass) {
        Object value = constant(index);
        if (value == null) {
            throw invalid("argument " + (index + 1) + " must not be NULL");
        }
        return javaClass.cast(value);
    }

    public Call arity(int count) {
        return arity(count, count);
    }

    public Call arity(int least, int most) {
        if (count() < least || count() > most) {
            throw wrongCount(least == most ? String.valueOf(least) : least + " to " + most);
        }
        return this;
    }

    public Call atLeast(int least) {
        if (count() < least) {
            throw wrongCount("at least " + least);
        }
        return this;
    }

    /// Exactly these parameters.
    public Call takes(Type... parameters) {
        return takes(parameters.length, parameters);
    }

    /// These parameters, of which the first `required` must be given.
    public Call takes(int required, Type... parameters) {
        arity(required, parameters.length);
        for (int i = 0; i < count(); i++) {
            convert(i, parameters[i]);
        }
        return this;
    }

    /// Converts an argument as Hive's functions do, which is more freely than its operators.
    public Call convert(int index, Type parameter) {
        return require(index, parameter.toString(), type -> converts(type, parameter))
                .cast(index, parameter);
    }

    /// Converts each argument from `first` on.
    public Call convertFrom(int first, Type parameter) {
        for (int i = first; i < count(); i++) {
            convert(i, parameter);
        }
        return this;
    }

    /// Converts an argument in any way that CAST can.
    public Call cast(int index, Type parameter) {
        types.set(index, parameter);
        return this;
    }

    /// Refuses an argument that is neither a bare NULL nor of a type that passes `test`.
    public Call require(int index, String wanted, Predicate<Type> test) {
        if (type(index) != VOID && !test.test(type(index))) {
            throw wrongType(index, wanted);
        }
        return this;
    }

    public Call scalarAt(int index) {
        return require(index, "of a scalar type", type -> !type.kind().isNested());
    }

    /// An argument that must be text already, as a STRING.
    public Call textAt(int index) {
        return require(index, "text", type -> type.kind().isText()).cast(index, STRING);
    }

    /// Leaves CHAR and VARCHAR arguments as they came, for a function whose type depends on theirs.
    public Call keepTextTypes() {
        for (int i = 0; i < count(); i++) {
            if (arguments.get(i).type().kind().isText()) {
                cast(i, arguments.get(i).type());
            }
        }
        return this;
    }

    /// An argument whose bytes are wanted: BINARY, or else as a STRING.
    public Call bytesAt(int index) {
        return kind(index) == Kind.BINARY ? this : convert(index, STRING);
    }

    public Type.ArrayOf array(int index) {
        if (type(index) == VOID) {
            cast(index, new Type.ArrayOf(STRING));
        }
        if (type(index) instanceof Type.ArrayOf array) {
            return array;
        }
        throw wrongType(index, "an array");
    }

    public Type.MapOf map(int index) {
        if (type(index) == VOID) {
            cast(index, new Type.MapOf(STRING, STRING));
        }
        if (type(index) instanceof Type.MapOf map) {
            return map;
        }
        throw wrongType(index, "a map");
    }

    /// Converts every `step`th argument from `first` on to the type in which `rule` has them meet, and answers it.
    public Type unify(int first, int step, BiFunction<Type, Type, @Nullable Type> rule) {
        Type common = VOID;
        for (int i = first; i < count(); i += step) {
            Type next = rule.apply(common, type(i));
            if (next == null) {
                throw wrongType(i, "compatible with " + common);
            }
            common = next;
        }
        for (int i = first; i < count(); i += step) {
            cast(i, common);
        }
        return common;
    }

    public Signature returns(Type type) {
        var parameters = new ArrayList<Argument>();
        for (int i = 0; i < count(); i++) {
            parameters.add(new Argument(types.get(i), isConstant(i), null));
        }
        return new Signature(parameters, type, true);
    }

    /// A table function whose generator has no state.
    public BoundTable generates(List<Column> columns, BoundTable.Generator generator) {
        return new BoundTable(types(), List.copyOf(columns), () -> generator);
    }

    /// Whether values of a type can be put in order, which maps cannot.
    public static boolean isOrdered(Type type) {
        return type.kind() != Kind.MAP && type.parts().stream().allMatch(Call::isOrdered);
    }

    public SkepException wrongType(int index, String wanted) {
        return mismatch("Argument " + (index + 1) + " of " + name() + " must be " + wanted + ", not "
                + arguments.get(index).type() + ".");
    }

    /// For arguments that do not go together.
    public SkepException wrongTypes() {
        List<String> names =
                arguments.stream().map(argument -> argument.type().toString()).toList();
        return mismatch(name() + " cannot be applied to " + String.join(" and ", names) + ".");
    }

    /// For a value that the function cannot work with, at any time.
    public SkepException invalid(String problem) {
        return new SkepException(ErrorCode.INVALID_ARGUMENT, "In " + name() + ", " + problem + ".", usage());
    }

    private SkepException wrongCount(String wanted) {
        String noun = wanted.equals("1") || wanted.endsWith(" 1") ? " argument" : " arguments";
        return mismatch(name() + " takes " + wanted + noun + ", not " + count() + ".");
    }

    private SkepException mismatch(String problem) {
        return new SkepException(ErrorCode.TYPE_MISMATCH, problem, usage());
    }

    private String usage() {
        return "Usage: " + description.usage();
    }

    private static boolean converts(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (target.isText()) {
            return !source.isNested();
        }
        return Coercions.isImplicit(from, to)
                || (target.isInteger() && (source.isInteger() || source.isText()))
                || (Coercions.isTime(to) && (Coercions.isTime(from) || source.isText()))
                || (target == Kind.BINARY && source.isText());
    }
}
