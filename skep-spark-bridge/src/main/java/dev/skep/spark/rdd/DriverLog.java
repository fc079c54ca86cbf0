package dev.skep.spark.rdd;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

/// Keeps Spark's log out of the standard streams, which are for rows and Skep's own messages.
final class DriverLog {
    private static final String APPENDER = "file";

    private DriverLog() {}

    /// The file is not made until there is something to say.
    static void writeTo(Path file) {
        var log = ConfigurationBuilderFactory.newConfigurationBuilder();
        log.setStatusLevel(Level.OFF).setShutdownHook("disable");
        log.add(log.newAppender(APPENDER, "File")
                .addAttribute("fileName", file.toString())
                .addAttribute("createOnDemand", true)
                .add(log.newLayout("PatternLayout").addAttribute("pattern", "%d %p %c{1}: %m%n%ex")));
        log.add(log.newRootLogger(Level.WARN).add(log.newAppenderRef(APPENDER)));
        // Every start would warn that Hadoop's native library is missing, which Skep has no use for.
        log.add(log.newLogger("org.apache.hadoop.util.NativeCodeLoader", Level.ERROR));
        Configurator.reconfigure(log.build());
    }
}
