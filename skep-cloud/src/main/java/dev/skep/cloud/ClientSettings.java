package dev.skep.cloud;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.storage.Failures;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/// One bucket's settings, read as Hadoop reads them: with its variables, units and credential providers.
public final class ClientSettings {
    private final Configuration values = new Configuration(false);
    private final Function<String, List<String>> spellings;
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();

    /// @param spellings gives the keys that may hold a setting, the most particular first and the general one last
    public ClientSettings(Map<String, String> settings, Function<String, List<String>> spellings) {
        this.spellings = spellings;
        settings.forEach(values::set);
    }

    /// The key that holds `name`, or else the general one.
    public String key(String name) {
        List<String> keys = spellings.apply(name);
        return keys.stream()
                .filter(key -> !values.getTrimmed(key, "").isEmpty())
                .findFirst()
                .orElse(keys.getLast());
    }

    public @Nullable String text(String name) {
        String text = text(name, "");
        return text.isEmpty() ? null : text;
    }

    public String text(String name, String otherwise) {
        String text = values.getTrimmed(key(name), "");
        return text.isEmpty() ? otherwise : text;
    }

    public boolean flag(String name, boolean otherwise) {
        String text = text(name, Boolean.toString(otherwise));
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw invalid(name, "must be true or false");
        }
        return Boolean.parseBoolean(text);
    }

    /// A count or a size such as `64M`.
    public int number(String name, int otherwise, int least) {
        try {
            long number = text(name) == null ? otherwise : values.getLongBytes(key(name), otherwise);
            return Math.clamp(number, least, 1 << 30);
        } catch (IllegalArgumentException _) {
            throw invalid(name, "must be a number");
        }
    }

    public Duration duration(String name, Duration otherwise) {
        try {
            return text(name) == null
                    ? otherwise
                    : Duration.ofMillis(values.getTimeDuration(key(name), 0, MILLISECONDS));
        } catch (IllegalArgumentException _) {
            throw invalid(name, "must be a time such as 30s");
        }
    }

    /// From a setting, or from the key stores of `hadoop.security.credential.provider.path`.
    public @Nullable String secret(String name) {
        for (String key : spellings.apply(name)) {
            char[] found = Failures.call("look up", key, () -> Libraries.call(() -> values.getPassword(key)));
            String secret = found == null ? "" : new String(found).strip();
            if (!secret.isEmpty()) {
                secrets.add(secret);
                return secret;
            }
        }
        return null;
    }

    public String requiredSecret(String name) {
        if (secret(name) instanceof String found) {
            return found;
        }
        throw invalid(name, "must be set");
    }

    public SkepException invalid(String name, String rule) {
        return new SkepException(ErrorCode.INVALID_SETTING, "The setting " + key(name) + " " + rule + ".");
    }

    /// A client library's own failure, told without its secrets. It has no cause, since that may hold them.
    public IOException explain(Throwable failure) {
        Throwable root = Libraries.rootCause(failure);
        String text = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
        for (String secret : secrets) {
            text = text.replace(secret, "***");
        }
        return new IOException(text.lines().findFirst().orElse("").replaceAll("(?i)\\bsig=[^&\\s]*", "sig=***"));
    }

    /// The last name of a class, by which Hadoop's settings choose a kind of credentials.
    public static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).strip();
    }
}
