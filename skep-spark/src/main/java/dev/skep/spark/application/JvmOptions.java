package dev.skep.spark.application;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Opens to Spark the JDK's packages that it reaches into. Doing so on first need keeps those options off every local
/// start, and lets a script turn to Spark half way through.
final class JvmOptions {
    private static final Pattern OPENS = Pattern.compile("--add-opens=(.+)/(.+)=ALL-UNNAMED");

    private JvmOptions() {}

    static void apply(List<String> options) {
        for (String option : options) {
            Matcher opens = OPENS.matcher(option);
            Optional<Module> module =
                    opens.matches() ? ModuleLayer.boot().findModule(opens.group(1)) : Optional.empty();
            if (module.isPresent()
                    && module.get().getPackages().contains(opens.group(2))
                    && !module.get().isOpen(opens.group(2), JvmOptions.class.getModule())) {
                open(module.get(), opens.group(2));
            }
        }
    }

    private static void open(Module module, String name) {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("addOpensToAllUnnamed", Module.class, String.class)
                    .invoke(null, module, name);
        } catch (ReflectiveOperationException e) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "Spark reaches into " + name + ", which this JVM keeps closed.",
                    "Start it with --add-exports=java.base/jdk.internal.module=ALL-UNNAMED.",
                    e);
        }
    }
}
