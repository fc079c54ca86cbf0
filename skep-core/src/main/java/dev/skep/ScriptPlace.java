package dev.skep;

import org.jspecify.annotations.Nullable;

/// Where a statement starts.
///
/// @param file null for statements that came from none
/// @param line from 1
/// @param caller the SOURCE statement that ran the file, if one did
public record ScriptPlace(
        @Nullable String file, int line, @Nullable ScriptPlace caller) {
    /// A line for each SOURCE that led here, each after a line end.
    public String trail() {
        return caller == null ? "" : "\n  run from " + caller + caller.trail();
    }

    /// As compilers write it, so that editors can jump there.
    @Override
    public String toString() {
        return file == null ? "line " + line : file + ":" + line;
    }
}
