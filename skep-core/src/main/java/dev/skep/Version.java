package dev.skep;

import java.util.Objects;

/// Skep's release.
public final class Version {
    private Version() {}

    /// As the jar's manifest has it, or `unreleased` for classes that are not in a jar.
    public static String get() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unreleased");
    }
}
