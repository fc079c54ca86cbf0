package dev.skep.function.scalar;

import static dev.skep.type.Type.Simple.INT;
import static dev.skep.type.Type.Simple.STRING;
import static dev.skep.type.Type.Simple.VOID;

import dev.skep.function.BoundScalar;
import dev.skep.function.Coercions;
import dev.skep.function.define.Call;
import dev.skep.function.define.Definitions;
import dev.skep.function.kernel.ValueIndex;
import dev.skep.type.Column;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.ArrayVector;
import dev.skep.vector.StructVector;
import dev.skep.vector.Vector;
import java.util.ArrayList;
import java.util.Locale;

/// Making arrays, maps, structs and unions, and reaching into them.
public final class CollectionFunctions {
    private CollectionFunctions() {}

    public static void define(Definitions all) {
        all.operator("index", "array[n] | map[key]", "An element, counted from 0, or a key's value; NULL if absent.")
                .example("array('a', 'b')[1]", "b")
                .scalar(call -> call.arity(2).kind(0) == Kind.MAP ? valueOfKey(call) : elementAt(call));
        all.function("$fields(array of structs, index)", "The array of one field, as array.field.")
                .scalar(CollectionFunctions::fields);
        all.function("size(array | map)", "How many elements or entries there are; -1 for NULL.")
                .example("size(array(7, 8))", "2")
                .scalar(call -> call.arity(1)
                        .require(0, "an array or a map", type -> type.kind() == Kind.ARRAY || type.kind() == Kind.MAP)
                        .returns(INT)
                        .rowsWithNulls(row -> row.giveLong(row.isNull(0) ? -1 : row.elementCount(0))));
        all.function("array(a, ...)", "An array of the values, in their common type.")
                .example("array(1, NULL)", "[1,null]")
                .scalar(call -> call.returns(new Type.ArrayOf(common(call, 0, 1)))
                        .rowsWithNulls(row -> {
                            for (int i = 0; i < row.count(); i++) {
                                row.arrayResult().elements().append(row.vector(i), row.index());
                            }
                            row.arrayResult().appendLast(row.count());
                        }));
        all.function("map(key, value, ...)", "A map of the pairs. Of two equal keys, the last one's value counts.")
                .example("map('a', 1, 'b', 2)", "{\"a\":1,\"b\":2}")
                .scalar(CollectionFunctions::map);
        all.function("map_keys(map)", "An array of a map's keys; empty for NULL.")
                .example("map_keys(map('a', 1))", "[\"a\"]")
                .scalar(call -> mapPart(call, 0));
        all.function("map_values(map)", "An array of a map's values; empty for NULL.")
                .example("map_values(map('a', 1))", "[1]")
                .scalar(call -> mapPart(call, 1));
        all.function("struct(a, ...)", "A struct whose fields are called col1, col2 and so on.")
                .example("struct(1, 'a')", "{\"col1\":1,\"col2\":\"a\"}")
                .scalar(call -> struct(call, false));
        all.function("named_struct(name, a, ...)", "A struct with these fields. The names are constants.")
                .example("named_struct('id', 1)", "{\"id\":1}")
                .scalar(call -> struct(call, true));
        Unions.define(all);
    }

    private static BoundScalar elementAt(Call call) {
        Type element = call.array(0).element();
        return call.convert(1, INT).returns(element).rows(row -> {
            int index = row.getInt(1);
            if (index >= 0 && index < row.elementCount(0)) {
                row.result().append(row.arrays(0).elements(), row.firstElement(0) + index);
            }
        });
    }

    private static BoundScalar fields(Call call) {
        int index = call.arity(2).convert(1, INT).constant(1, Integer.class);
        Type field = call.array(0).element().parts().get(index);
        return call.returns(new Type.ArrayOf(field)).rows(row -> {
            var structs = (StructVector) row.arrays(0).elements();
            Vector values = row.arrayResult().elements();
            for (int i = row.firstElement(0), end = i + row.elementCount(0); i < end; i++) {
                if (structs.isNull(i)) {
                    values.appendNull();
                } else {
                    values.append(structs.field(index), i);
                }
            }
            row.arrayResult().appendLast(row.elementCount(0));
        });
    }

    private static BoundScalar valueOfKey(Call call) {
        Type.MapOf map = call.map(0);
        Type key = Coercions.forBranches(map.key(), call.type(1));
        if (key == null) {
            throw call.wrongType(1, "compatible with " + map.key());
        }
        // A wider key widens the map, so that it is not cut down to match another.
        boolean widens = map.key().kind().isNumber() && key.kind().isNumber();
        if (widens) {
            call.cast(0, new Type.MapOf(key, map.value()));
        }
        boolean anyText = map.key().kind() == Kind.VARCHAR;
        return call.cast(1, widens ? key : anyText ? STRING : map.key())
                .returns(map.value())
                .rows(row -> {
                    ArrayVector maps = row.arrays(0);
                    int at = Elements.find(
                            maps.keys(), row.firstElement(0), row.elementCount(0), row.vector(1), row.index());
                    if (at >= 0) {
                        row.result().append(maps.values(), at);
                    }
                });
    }

    /// Where all are bare NULLs, Hive takes them for strings.
    private static Type common(Call call, int first, int step) {
        Type type = call.unify(first, step, Coercions::forBranches);
        if (type != VOID) {
            return type;
        }
        for (int i = first; i < call.count(); i += step) {
            call.cast(i, STRING);
        }
        return STRING;
    }

    private static BoundScalar map(Call call) {
        requirePairs(call);
        for (int i = 0; i < call.count(); i += 2) {
            call.scalarAt(i);
        }
        var type = new Type.MapOf(common(call, 0, 2), common(call, 1, 2));
        return call.returns(type).kernels(() -> new MapMaker((ArrayVector) Vector.create(type)));
    }

    private static void requirePairs(Call call) {
        if (call.count() % 2 != 0) {
            throw call.invalid("the arguments must come in pairs");
        }
    }

    private static BoundScalar mapPart(Call call, int part) {
        Type element = call.arity(1).map(0).parts().get(part);
        return call.returns(new Type.ArrayOf(element)).rowsWithNulls(row -> {
            int count = row.isNull(0) ? 0 : row.elementCount(0);
            Vector source = ((StructVector) row.arrays(0).elements()).field(part);
            row.arrayResult().elements().append(source, count == 0 ? 0 : row.firstElement(0), count);
            row.arrayResult().appendLast(count);
        });
    }

    private static BoundScalar struct(Call call, boolean named) {
        int step = named ? 2 : 1;
        if (named) {
            requirePairs(call);
        }
        var fields = new ArrayList<Column>();
        for (int i = 0; i < call.count(); i += step) {
            String name = named ? call.textAt(i).constant(i, String.class).toLowerCase(Locale.ROOT) : "col" + (i + 1);
            fields.add(new Column(name, call.type(i + step - 1)));
        }
        return call.returns(new Type.Struct(fields)).kernels(() -> (arguments, size) -> {
            var values = new Vector[fields.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = arguments[(i + 1) * step - 1];
            }
            var result = new StructVector(values);
            result.extend(size);
            return result;
        });
    }

    private static final class MapMaker implements BoundScalar.Kernel {
        private final ArrayVector result;
        private final ValueIndex seen = new ValueIndex();

        MapMaker(ArrayVector result) {
            this.result = result;
        }

        @Override
        public Vector apply(Vector[] arguments, int size) {
            result.clear();
            var valueArguments = new int[arguments.length / 2];
            for (int row = 0; row < size; row++) {
                seen.clear();
                int first = result.keys().size();
                for (int i = 0; i < arguments.length; i += 2) {
                    int next = result.keys().size();
                    int known = seen.putIfAbsent(0, arguments[i], row, result.keys(), next);
                    if (known < 0) {
                        result.keys().append(arguments[i], row);
                    }
                    valueArguments[(known < 0 ? next : known) - first] = i + 1;
                }
                int count = result.keys().size() - first;
                for (int i = 0; i < count; i++) {
                    result.values().append(arguments[valueArguments[i]], row);
                }
                result.elements().extend(count);
                result.appendLast(count);
            }
            return result;
        }
    }
}
