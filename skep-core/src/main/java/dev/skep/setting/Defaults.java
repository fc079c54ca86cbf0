package dev.skep.setting;

import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/// What settings are until they are SET, for SET and `${hiveconf:...}` to show. Nothing runs by these.
public final class Defaults {
    /// Skep's own and the usual ones of Hive.
    public static final Map<String, String> ALL = load();

    private Defaults() {}

    private static Map<String, String> load() {
        var hive = new Properties();
        try (InputStream in = Resources.getResource(Defaults.class, "hive-defaults.properties")
                .openStream()) {
            hive.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var all = new HashMap<>(Maps.fromProperties(hive));
        SkepSettings.ALL.forEach(setting -> all.put(setting.key(), setting.defaultText()));
        return Map.copyOf(all);
    }
}
