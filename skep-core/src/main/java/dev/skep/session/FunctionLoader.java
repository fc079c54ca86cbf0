package dev.skep.session;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.function.FunctionSource;
import dev.skep.function.SqlFunction;
import java.util.List;
import java.util.ServiceLoader;

/// Makes functions of users' classes. Found by `ServiceLoader`; a session makes its own, and closes it when it ends.
public interface FunctionLoader extends AutoCloseable {
    /// The jars that users' classes stand on in this installation; none if they are on the class path.
    List<String> libraries();

    /// The function that the source's class implements, or else a `SkepException` that says why there is none.
    SqlFunction load(FunctionSource source);

    /// Tells the instances that have been given rows that there are no more. Called while no plan is running.
    void finishInstances();

    static FunctionLoader create(String className) {
        return ServiceLoader.load(FunctionLoader.class)
                .findFirst()
                .orElseThrow(() -> new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "Loading the function class " + className + " needs the skep-udf module.",
                        "Put it on the class path."));
    }

    @Override
    void close();
}
