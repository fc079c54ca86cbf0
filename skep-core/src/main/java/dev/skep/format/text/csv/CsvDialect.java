package dev.skep.format.text.csv;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.format.FormatSpec;
import dev.skep.format.text.field.FieldRules;
import dev.skep.format.text.line.LineSyntax;
import dev.skep.setting.Setting;
import org.jspecify.annotations.Nullable;

/// The characters of a table that is STORED AS CSV.
///
/// @param guardsFormulas whether a string that a spreadsheet would run is stored behind an apostrophe
/// @param skipsSpaces whether spaces before a field are dropped; null if the table does not say
record CsvDialect(
        byte separator,
        byte quote,
        boolean guardsFormulas,
        @Nullable Boolean skipsSpaces) {
    static final String SEPARATOR = "field.delim";
    static final String SKIP_SPACES = "csv.skip.spaces";

    static CsvDialect of(FormatSpec spec) {
        if (spec.property("escape.delim") != null || spec.property("escapeChar") != null) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "An escape character is not supported with STORED AS CSV, where a quote is escaped by doubling it.",
                    "Use OpenCSVSerde for files that escape quotes with a backslash.");
        }
        String separatorKey = spec.property(SEPARATOR) != null ? SEPARATOR : "separatorChar";
        var dialect = new CsvDialect(
                character(spec, separatorKey, ","),
                character(spec, "quoteChar", "\""),
                spec.property(Setting.flag("csv.guard.formulas", true)),
                spec.property(SKIP_SPACES) == null ? null : spec.property(Setting.flag(SKIP_SPACES, false)));
        if (dialect.separator == dialect.quote) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING, "The separator and the quote of " + spec.table() + " must differ.");
        }
        return dialect;
    }

    LineSyntax syntax(byte between) {
        return new LineSyntax(
                new byte[] {between}, LineSyntax.Protection.QUOTE, quote, LineSyntax.Blanks.SKIPPED_WITH_SEPARATORS);
    }

    static FieldRules rules(FormatSpec spec) {
        String declared = spec.property(FieldRules.NULL_FORMAT, "");
        return FieldRules.evident(spec, declared.isEmpty() ? FieldRules.HIVE_NULL : declared);
    }

    static byte character(FormatSpec spec, String key, String byDefault) {
        return spec.property(new Setting<>(key, byDefault, "one ASCII character", text -> {
            if (text.length() != 1 || text.charAt(0) >= 0x80 || text.equals("\n") || text.equals("\r")) {
                throw new IllegalArgumentException(text);
            }
            return (byte) text.charAt(0);
        }));
    }
}
