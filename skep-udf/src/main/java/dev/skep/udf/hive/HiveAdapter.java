package dev.skep.udf.hive;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.function.SqlFunction;
import dev.skep.udf.FunctionAdapter;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/// Tells which of Hive's five kinds of function a class is.
@SuppressWarnings("deprecation") // The oldest kinds are the ones that most jars hold.
public final class HiveAdapter implements FunctionAdapter {
    @Override
    public SqlFunction adapt(String name, Class<?> implementation, Consumer<Runnable> finishers) {
        var code = new UserCode(name, implementation);
        if (GenericUDF.class.isAssignableFrom(implementation)) {
            return new HiveScalar(code, finishers, () -> (GenericUDF) code.newInstance());
        }
        if (UDF.class.isAssignableFrom(implementation)) {
            return new HiveScalar(code, finishers, () -> new PlainUdf((UDF) code.newInstance()));
        }
        if (GenericUDAFResolver.class.isAssignableFrom(implementation)) {
            return new HiveAggregate(code, () -> (GenericUDAFResolver) code.newInstance());
        }
        if (UDAF.class.isAssignableFrom(implementation)) {
            return new HiveAggregate(code, () -> new GenericUDAFBridge((UDAF) code.newInstance()));
        }
        if (GenericUDTF.class.isAssignableFrom(implementation)) {
            return new HiveTable(code);
        }
        throw new SkepException(
                ErrorCode.INVALID_STATEMENT,
                "Class " + implementation.getName()
                        + " does not implement UDF, GenericUDF, UDAF, GenericUDAFResolver or GenericUDTF.");
    }
}
