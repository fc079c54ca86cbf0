package dev.skep.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Driver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    public interface Smoker {}

    public static final class Bellows implements Smoker {}

    @TempDir
    Path folder;

    private Plugins plugins;

    /// A launcher that notes each call, and has one module, in a folder with a space in its name.
    @BeforeEach
    void writeLauncher() throws IOException {
        Path services = Files.createDirectories(folder.resolve("the tools/META-INF/services"));
        Files.writeString(services.resolve(Smoker.class.getName()), Bellows.class.getName());
        Path launcher = Files.writeString(folder.resolve("skep"), """
                #!/bin/sh
                echo "$*" >>"${0%/*}/calls"
                [ "$2" = tools ] && echo "${0%/*}/the tools"
                """);
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        plugins = new Plugins(launcher.toString());
    }

    @Test
    void theLauncherIsAskedOnceForAModule() {
        assertThat(plugins.provider(Smoker.class, "tools", _ -> true)).containsInstanceOf(Bellows.class);
        assertThat(plugins.provider(Smoker.class, "tools", _ -> false)).isEmpty();
        assertThat(plugins.jars("tools")).containsExactly(folder.resolve("the tools"));
        assertThat(folder.resolve("calls")).hasContent("classpath tools");
    }

    @Test
    void aProviderOnTheClassPathNeedsNoLauncher() {
        assertThat(plugins.provider(Driver.class, "tools", _ -> true)).isPresent();
        assertThat(folder.resolve("calls")).doesNotExist();
    }

    @Test
    void withoutALauncherThereIsOnlyTheClassPath() {
        assertThat(new Plugins(null).provider(Smoker.class, "tools", _ -> true)).isEmpty();
        assertThat(new Plugins(null).jars("tools")).isEmpty();
    }

    @Test
    void aModuleThatCannotBeSuppliedIsNamed() {
        assertThatThrownBy(() -> plugins.provider(Smoker.class, "missing", _ -> true))
                .hasMessageContainingAll("'missing' could not be loaded", "skep classpath missing");
    }
}
