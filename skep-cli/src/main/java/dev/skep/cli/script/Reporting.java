package dev.skep.cli.script;

/// What is printed of each statement.
///
/// @param guardFormulas whether TSV and CSV keep a spreadsheet from running a string
/// @param verbose whether to print its text first
public record Reporting(RowFormat format, boolean guardFormulas, Audience audience, boolean silent, boolean verbose) {
    /// For a script that is only run for its effects.
    public static final Reporting QUIET = new Reporting(RowFormat.HIVE, true, Audience.SCRIPT, true, false);

    public enum Audience {
        SCRIPT,
        /// A program that was written for the `hive` command, perhaps with a terminal as its pipe.
        HIVE,
        SHELL
    }

    public Reporting withFormat(RowFormat other) {
        return new Reporting(other, guardFormulas, audience, silent, verbose);
    }
}
