package dev.skep.spark.rdd;

import dev.skep.spark.bridge.Job;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/// Lets a task put a question to the driver, over Spark's own connection.
public final class SkepPlugin implements SparkPlugin {
    private record Question(int job, byte[] bytes) implements Serializable {}

    private static volatile @Nullable PluginContext driver;

    static byte[] ask(int job, byte[] question) {
        Object answer;
        try {
            answer = Objects.requireNonNull(driver).ask(new Question(job, question));
        } catch (Exception e) {
            throw new IllegalStateException("The driver did not answer", e);
        }
        if (answer instanceof byte[] bytes) {
            return bytes;
        }
        throw new IllegalStateException("The statement has ended");
    }

    @Override
    public DriverPlugin driverPlugin() {
        return new DriverPlugin() {
            @Override
            public Object receive(Object message) {
                var question = (Question) message;
                Job.Listener listener = SparkJob.listener(question.job());
                return listener == null ? (Object) false : listener.answer(question.bytes());
            }
        };
    }

    @Override
    public ExecutorPlugin executorPlugin() {
        return new ExecutorPlugin() {
            @Override
            public void init(PluginContext context, Map<String, String> settings) {
                driver = context;
                // At Spark's own default an executor spends much of a short task's time on a dozen lines of log.
                Configurator.setRootLevel(Level.toLevel(context.conf().get("spark.log.level", null), Level.WARN));
            }
        };
    }
}
