package dev.skep.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.storage.Locations;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/// A parsed `jdbc:skep:DIR[?setting=value&...]`.
record SkepUrl(String location, Map<String, String> settings) {
    static final String PREFIX = "jdbc:skep:";

    /// @param properties more settings, which those in the URL override
    static SkepUrl parse(String text, Properties properties) throws SQLException {
        var settings = new LinkedHashMap<String, String>();
        properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
        // Tools send these to every driver. A folder needs neither, and SET would print them.
        settings.remove("user");
        settings.remove("password");
        String[] parts = text.substring(PREFIX.length()).split("\\?", 2);
        try {
            if (parts[0].isBlank()) {
                throw new IllegalArgumentException("it names no folder");
            }
            for (String pair : parts.length == 1 || parts[1].isEmpty() ? new String[0] : parts[1].split("&")) {
                String[] sides = pair.split("=", 2);
                if (sides.length < 2) {
                    throw new IllegalArgumentException("'" + pair + "' has no value");
                }
                settings.put(decode(sides[0]), decode(sides[1]));
            }
            return new SkepUrl(Locations.absolute(parts[0]), settings);
        } catch (IllegalArgumentException e) {
            throw new SQLNonTransientConnectionException(
                    "Cannot read the URL %s: %s. Write %sDIR[?setting=value&...]."
                            .formatted(text, e.getMessage(), PREFIX),
                    "08001",
                    e);
        }
    }

    /// A plus stays a plus, as in `GMT+2`.
    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }
}
