package dev.skep.spark.driver;

import dev.skep.setting.HadoopSettings;
import dev.skep.setting.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Storage settings may name environment variables, which users set for Skep's own process and not for executors.
final class Credentials {
    /// As Hadoop writes one, perhaps with a default.
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env\\.(\\w+)(?::?-[^}]*)?}");

    private Credentials() {}

    /// Fills in the variables that `environment` has. Only trusted sessions can set the keys that this touches.
    static Settings filledFrom(Map<String, String> environment, Settings settings) {
        var values = new HashMap<>(settings.values());
        values.replaceAll((key, value) -> !HadoopSettings.isPrivileged(key)
                ? value
                : VARIABLE.matcher(value).replaceAll(variable -> {
                    String own = environment.getOrDefault(variable.group(1), "");
                    return Matcher.quoteReplacement(own.isEmpty() ? variable.group() : own);
                }));
        return new Settings(values);
    }
}
