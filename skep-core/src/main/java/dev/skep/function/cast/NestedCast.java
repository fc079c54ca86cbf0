package dev.skep.function.cast;

import dev.skep.function.BoundScalar;
import dev.skep.function.CastMode;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import dev.skep.vector.ArrayVector;
import dev.skep.vector.StructVector;
import dev.skep.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts an array, map, struct or union part by part.
final class NestedCast implements BoundScalar.Kernel {
    private final List<BoundScalar.Kernel> parts = new ArrayList<>();
    /// A copy of the input without the unused elements and the garbage under NULLs, which must raise no error.
    private final Vector input;

    private final boolean isMap;

    private NestedCast(Type from, List<BoundScalar> casts) {
        input = Vector.create(from);
        isMap = from.kind() == Kind.MAP;
        for (BoundScalar cast : casts) {
            parts.add(cast.kernels().get());
        }
    }

    static @Nullable BoundScalar bind(Conversion cast) {
        var sources = new ArrayList<>(cast.from().parts());
        var targets = new ArrayList<>(cast.to().parts());
        boolean mayResize = cast.mode() == CastMode.EVOLUTION && cast.from().kind() == Kind.STRUCT;
        if (cast.from().kind() != cast.to().kind() || (sources.size() != targets.size() && !mayResize)) {
            return null;
        }
        if (cast.from().kind() == Kind.UNION) {
            sources.addFirst(Type.Simple.TINYINT);
            targets.addFirst(Type.Simple.TINYINT);
        }
        if (sources.equals(targets)) {
            return cast.signature().identity();
        }
        var casts = new ArrayList<BoundScalar>();
        for (int i = 0; i < targets.size(); i++) {
            Type source = i < sources.size() ? sources.get(i) : Type.Simple.VOID;
            BoundScalar part = cast.between(source, targets.get(i)).bind();
            if (part == null) {
                return null;
            }
            casts.add(part);
        }
        return cast.signature().kernels(() -> new NestedCast(cast.from(), casts));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        input.clear();
        input.append(arguments[0], 0, size);
        if (!(input instanceof ArrayVector arrays)) {
            return fields((StructVector) input);
        }
        var result = new ArrayVector(isMap ? fields((StructVector) arrays.elements()) : part(0, arrays.elements()));
        result.extend(size);
        System.arraycopy(arrays.starts(), 0, result.starts(), 0, size);
        System.arraycopy(arrays.lengths(), 0, result.lengths(), 0, size);
        result.addNulls(arrays);
        return result;
    }

    private Vector fields(StructVector structs) {
        var fields = new Vector[parts.size()];
        for (int i = 0; i < fields.length; i++) {
            // A field that the input lacks is a cast from VOID, which looks only at the size of its argument.
            Vector values = structs;
            if (i < structs.fieldCount()) {
                values = structs.field(i);
                values.addNulls(structs);
            }
            fields[i] = part(i, values);
        }
        var result = new StructVector(fields);
        result.extend(structs.size());
        result.addNulls(structs);
        return result;
    }

    private Vector part(int index, Vector values) {
        return parts.get(index).apply(new Vector[] {values}, values.size());
    }
}
