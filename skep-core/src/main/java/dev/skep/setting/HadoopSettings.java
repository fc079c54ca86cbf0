package dev.skep.setting;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// The keys by which Hadoop's users set up storage, and the files that they keep them in.
public final class HadoopSettings {
    public static final Setting<String> DEFAULT_FILE_SYSTEM = Setting.text("fs.defaultFS", "file:///");

    private static final List<String> CLIENT_PREFIXES = List.of("fs.", "dfs.", "hadoop.", "ipc.");
    private static final List<String> HARMLESS =
            List.of(DEFAULT_FILE_SYSTEM.key(), "dfs.replication", "dfs.blocksize", "dfs.block.size");

    private HadoopSettings() {}

    /// What a storage client is made from.
    public static Map<String, String> ofClients(Settings settings) {
        var chosen = new HashMap<>(settings.values());
        // Hadoop expands variables, and would quote a secret in its complaint about a number.
        chosen.entrySet()
                .removeIf(setting -> !isPrivileged(setting.getKey())
                        && (!isOfClients(setting.getKey()) || setting.getValue().contains("${")));
        return chosen;
    }

    private static boolean isOfClients(String key) {
        return CLIENT_PREFIXES.stream().anyMatch(key::startsWith);
    }

    /// Whether `key` could send a client to another host, or have it use other credentials or classes.
    public static boolean isPrivileged(String key) {
        return isOfClients(key) && !HARMLESS.contains(key);
    }

    /// Whether a setting's value must not be shown.
    public static boolean isSecret(String key) {
        return Stream.of(
                        "password",
                        "secret",
                        "token",
                        "access.key",
                        "account.key",
                        ".sas.",
                        "encryption.key",
                        "encryption-key",
                        "oauth2.credential")
                .anyMatch(key.toLowerCase(Locale.ROOT)::contains);
    }

    /// The storage keys of the site files in `HADOOP_CONF_DIR`, if that is set.
    public static Map<String, String> ofEnvironment() {
        String folder = System.getenv("HADOOP_CONF_DIR");
        return folder == null || folder.isEmpty() ? Map.of() : SiteFiles.read(Path.of(folder));
    }

    /// A class of its own, so that the XML parser is loaded only when there is something to parse.
    static final class SiteFiles {
        private SiteFiles() {}

        static Map<String, String> read(Path folder) {
            var values = new HashMap<String, String>();
            for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
                if (Files.exists(folder.resolve(name))) {
                    read(folder.resolve(name), values);
                }
            }
            if (values.remove("fs.default.name") instanceof String older) {
                values.putIfAbsent(DEFAULT_FILE_SYSTEM.key(), older);
            }
            return values;
        }

        private static void read(Path file, Map<String, String> values) {
            try {
                NodeList properties = parser().parse(file.toFile()).getElementsByTagName("property");
                for (int i = 0; i < properties.getLength(); i++) {
                    var property = (Element) properties.item(i);
                    String key = field(property, "name");
                    if (isOfClients(key) && !field(property, "value").isEmpty()) {
                        values.put(key, field(property, "value"));
                    }
                }
            } catch (IOException | SAXException | ParserConfigurationException e) {
                throw new SkepException(
                        ErrorCode.INVALID_SETTING,
                        "Cannot read " + file + ": " + e.getMessage(),
                        "Put it right, or unset HADOOP_CONF_DIR.",
                        e);
            }
        }

        private static DocumentBuilder parser() throws ParserConfigurationException {
            var factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setXIncludeAware(true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The usual handler prints what it throws.
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        }

        private static String field(Element property, String name) {
            NodeList children = property.getElementsByTagName(name);
            return (children.getLength() == 0
                            ? property.getAttribute(name)
                            : children.item(0).getTextContent())
                    .strip();
        }
    }
}
