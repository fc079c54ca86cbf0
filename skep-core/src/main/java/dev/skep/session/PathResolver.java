package dev.skep.session;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.setting.HadoopSettings;
import dev.skep.setting.Settings;
import dev.skep.setting.SkepSettings;
import dev.skep.storage.Locations;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the paths that scripts hold, by `skep.path.map` and `fs.defaultFS`.
final class PathResolver {
    private PathResolver() {}

    static String resolve(String written, boolean local, Settings settings, LocalFiles files) {
        if (written.isBlank()) {
            throw new SkepException(ErrorCode.INVALID_ARGUMENT, "A path cannot be empty.");
        }
        String mapped = map(written, settings);
        if (mapped != null) {
            return absolute(mapped, files);
        }
        String fileSystem = absolute(settings.get(HadoopSettings.DEFAULT_FILE_SYSTEM), files);
        String scheme = Locations.scheme(fileSystem);
        if (scheme != null && written.matches(Pattern.quote(scheme) + ":(///|/(?!/)).*")) {
            // As in hdfs:///data, where the default file system supplies the name node.
            return resolve(written.replaceFirst("^[^/]*/+", "/"), false, settings, files);
        }
        if (local || Locations.hasScheme(written) || scheme == null) {
            return absolute(written, files);
        }
        String home = written.startsWith("/") ? "" : "user/" + System.getProperty("user.name") + "/";
        String remote = Locations.normalize(Locations.child(fileSystem, home + written));
        mapped = map(remote, settings);
        return mapped == null ? remote : absolute(mapped, files);
    }

    /// Replaces the longest prefix, of whole names, that the map has.
    private static @Nullable String map(String path, Settings settings) {
        String best = null;
        int longest = 0;
        for (String pair : settings.get(SkepSettings.PATH_MAP).split(",", -1)) {
            if (pair.isBlank()) {
                continue;
            }
            int equals = pair.indexOf('=');
            if (equals <= 0) {
                throw new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "skep.path.map must be prefix=replacement pairs separated by commas, but holds '" + pair
                                + "'.");
            }
            String prefix = pair.substring(0, equals).strip();
            String replacement = pair.substring(equals + 1).strip();
            if (prefix.length() <= longest) {
                continue;
            }
            if (Locations.contains(prefix, path)) {
                best = Locations.rebase(path, prefix, replacement);
                longest = prefix.length();
            } else if (prefix.endsWith("/") && prefix.equals(path + "/")) {
                best = replacement;
                longest = prefix.length();
            }
        }
        return best;
    }

    private static String absolute(String path, LocalFiles files) {
        return Locations.absolute(path, files::absolute);
    }
}
