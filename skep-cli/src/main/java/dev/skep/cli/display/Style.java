package dev.skep.cli.display;

/// The few looks that output has, in colours that every terminal theme defines.
public enum Style {
    HEADING("1"),
    FAINT("2"),
    FAILURE("31");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    /// `text` in this style, or as it is unless `styled`.
    public String apply(String text, boolean styled) {
        return styled ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
