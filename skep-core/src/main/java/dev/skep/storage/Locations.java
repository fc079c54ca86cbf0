package dev.skep.storage;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Arithmetic on the absolute paths that [Storage] takes.
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
    /// `pfile` is the local disk under the name that Hive's own tests give it.
    private static final Pattern LOCAL_SCHEME = Pattern.compile("(?i)p?file:(//localhost(?=/))?");
    private static final Pattern PASSWORD = Pattern.compile("[^:]+://[^/@:]*:(?!\\d*/).*@");

    private Locations() {}

    public static boolean hasScheme(String written) {
        return SCHEME.matcher(written).lookingAt();
    }

    /// A URL or a local path as people write it, in the form that [Storage] takes.
    public static String absolute(String written) {
        return absolute(written, relative -> System.getProperty("user.dir") + "/" + relative);
    }

    /// @param anchor makes a relative local path absolute
    public static String absolute(String written, UnaryOperator<String> anchor) {
        var localScheme = LOCAL_SCHEME.matcher(written);
        String rest = localScheme.lookingAt() ? written.substring(localScheme.end()) : written;
        if (hasScheme(rest)) {
            String scheme = rest.substring(0, rest.indexOf(':')).toLowerCase(Locale.ROOT);
            if (PASSWORD.matcher(rest).lookingAt()) {
                throw new SkepException(
                        ErrorCode.INVALID_ARGUMENT,
                        "A path that starts with " + scheme
                                + ":// holds a password, which the catalog would show to all.",
                        "Give credentials as settings, such as fs.s3a.access.key and fs.s3a.secret.key.");
            }
            String after = rest.substring(scheme.length() + 1);
            return normalize(scheme + (after.startsWith("//") ? ":" : "://") + after);
        }
        if (rest.equals("~") || rest.startsWith("~/")) {
            rest = System.getProperty("user.home") + rest.substring(1);
        }
        return normalize(rest.startsWith("/") ? rest : anchor.apply(rest));
    }

    public static String child(String folder, String name) {
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    /// The folder that holds `path`. A root is its own parent.
    public static String parent(String path) {
        return path.substring(0, Math.min(path.length(), Math.max(path.lastIndexOf('/'), rootLength(path))));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /// Whether `path` is `folder` or lies anywhere under it.
    public static boolean contains(String folder, String path) {
        return path.startsWith(folder)
                && (path.length() == folder.length() || folder.endsWith("/") || path.charAt(folder.length()) == '/');
    }

    /// Whether either of two paths is or holds the other.
    public static boolean overlap(String one, String other) {
        return contains(one, other) || contains(other, one);
    }

    /// The paths, and every folder above them.
    public static Set<String> withAncestors(Collection<String> paths) {
        var all = new HashSet<String>();
        for (String path : paths) {
            String above = path;
            while (all.add(above)) {
                above = parent(above);
            }
        }
        return all;
    }

    /// Where `path` is once `from`, which contains it, has become `to`.
    public static String rebase(String path, String from, String to) {
        String rest = path.substring(from.length());
        return rest.isEmpty() ? to : child(to, rest.startsWith("/") ? rest.substring(1) : rest);
    }

    /// The scheme, or null for the local disk.
    public static @Nullable String scheme(String path) {
        return path.startsWith("/") ? null : path.substring(0, path.indexOf(':'));
    }

    /// `/` or `scheme://authority/`.
    public static String root(String path) {
        return path.substring(0, Math.min(path.length(), rootLength(path)));
    }

    /// `path` as Hive shows it, always with a scheme.
    public static String display(String path) {
        return path.startsWith("/") ? "file:" + path : path;
    }

    /// Removes `.`, `..` and needless slashes.
    public static String normalize(String path) {
        int root = rootLength(path);
        if (root > path.length()) {
            return path + "/";
        }
        var names = new ArrayDeque<String>();
        for (String name : path.substring(root).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return path.substring(0, root) + String.join("/", names);
    }

    /// The length of `/` or of `scheme://authority/`.
    private static int rootLength(String path) {
        if (path.startsWith("/")) {
            return 1;
        }
        int slash = path.indexOf('/', path.indexOf("://") + 3);
        return (slash < 0 ? path.length() : slash) + 1;
    }
}
