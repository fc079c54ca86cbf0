package dev.skep.udf.hive;

import dev.skep.function.Argument;
import dev.skep.function.BoundScalar;
import dev.skep.function.FunctionContext;
import dev.skep.function.SqlFunction;
import dev.skep.setting.SkepSettings;
import dev.skep.type.Type;
import dev.skep.vector.Values;
import dev.skep.vector.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/// A GenericUDF. Each thread has an instance of its own, as each of Hive's tasks does.
record HiveScalar(UserCode code, Consumer<Runnable> finishers, Supplier<GenericUDF> instances)
        implements SqlFunction.Scalar {
    @Override
    public Description description() {
        return code.description();
    }

    @Override
    public BoundScalar bind(List<Argument> arguments, FunctionContext context) {
        ZoneId zone = context.settings().get(SkepSettings.TIME_ZONE);
        Type returnType = code.call(() -> Inspectors.type(instances.get().initialize(Inspectors.of(arguments, zone))));
        return new BoundScalar(
                Inspectors.types(arguments),
                returnType,
                code.isDeterministic(),
                () -> code.call(() -> {
                    GenericUDF udf = instances.get();
                    Contexts.configure(udf, udf::configure, context);
                    ObjectInspector result = udf.initialize(Inspectors.of(arguments, zone));
                    if (udf.getClass().getMethod("close").getDeclaringClass() != GenericUDF.class) {
                        finishers.accept(() -> code.run(udf::close));
                    }
                    return kernel(udf, Inspectors.types(arguments), result, returnType, new HiveValues(zone));
                }));
    }

    private BoundScalar.Kernel kernel(
            GenericUDF udf, List<Type> types, ObjectInspector inspector, Type returnType, HiveValues values) {
        Vector results = Vector.create(returnType);
        var deferred = new GenericUDF.DeferredObject[types.size()];
        return (arguments, size) -> code.call(() -> {
            results.clear();
            for (int row = 0; row < size; row++) {
                @Nullable Object[] given = values.row(arguments, types, row);
                for (int i = 0; i < given.length; i++) {
                    deferred[i] = new GenericUDF.DeferredJavaObject(given[i]);
                }
                Values.append(results, returnType, HiveValues.fromHive(udf.evaluate(deferred), inspector, returnType));
            }
            return results;
        });
    }
}
