package dev.skep.server.console;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;

import dev.skep.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/// The page's files, from the class path.
final class Assets {
    /// With no dot but the extension's, a name cannot leave its folder.
    private static final Pattern NAME =
            Pattern.compile("/console/(codemirror/)?([a-z][a-z/-]{0,99}\\.(html|js|css|svg))");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    private record Asset(byte[] content, String tag) {}

    private final Map<String, Asset> loaded = new ConcurrentHashMap<>();

    void serve(Call call, String path) throws IOException {
        Matcher name = NAME.matcher(path.equals("/") ? "/console/index.html" : path);
        if (!name.matches() || path.contains("//")) {
            throw notFound();
        }
        if (!call.method().equals("GET") && !call.method().equals("HEAD")) {
            throw new Refusal(HTTP_BAD_METHOD, ErrorCode.INVALID_ARGUMENT, "The console's files can only be read.");
        }
        Asset asset = loaded.get(path);
        if (asset == null) {
            asset = load((name.group(1) == null ? "page/" : editorFolder()) + name.group(2));
            loaded.put(path, asset);
        }
        call.sendCacheable(Objects.requireNonNull(TYPES.get(name.group(3))), asset.content(), asset.tag());
    }

    /// A WebJar keeps its files under its version, which only the pom should name.
    private static String editorFolder() throws IOException {
        try (InputStream in = open("/META-INF/maven/org.webjars.npm/codemirror/pom.properties")) {
            var properties = new Properties();
            properties.load(in);
            return "/META-INF/resources/webjars/codemirror/" + properties.getProperty("version") + "/";
        }
    }

    private static Asset load(String resource) throws IOException {
        try (InputStream in = open(resource)) {
            byte[] content = in.readAllBytes();
            var checksum = new CRC32();
            checksum.update(content);
            return new Asset(content, "\"" + Long.toHexString(checksum.getValue()) + "\"");
        }
    }

    private static InputStream open(String resource) {
        if (Assets.class.getResourceAsStream(resource) instanceof InputStream in) {
            return in;
        }
        throw notFound();
    }

    private static Refusal notFound() {
        return Refusal.notFound("The paths are / for the console, /cliservice, /health and /metrics.");
    }
}
