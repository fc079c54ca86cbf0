package dev.skep.format.text;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.format.FileSplit;
import dev.skep.format.FormatSpec;
import dev.skep.format.RowReader;
import dev.skep.format.binary.Damage;
import dev.skep.format.text.field.FieldRules;
import dev.skep.format.text.line.BadText;
import dev.skep.format.text.line.FileHead;
import dev.skep.format.text.line.LineParser;
import dev.skep.format.text.line.LineShape;
import dev.skep.format.text.line.LineSource;
import dev.skep.format.text.line.Lines;
import dev.skep.memory.MemoryBudget;
import dev.skep.vector.Batch;
import dev.skep.vector.LongVector;
import dev.skep.vector.Selection;
import dev.skep.vector.Vector;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Hands a source's lines to a SerDe in blocks, and says where in which file any fault is.
final class LineReader implements RowReader {
    private final FormatSpec spec;
    private final LineSource source;
    private final LineParser parser;
    private final @Nullable LineShape shape;
    private final Lines lines;
    private final LongVector offsets = new LongVector();

    private String path = "";
    private FileHead head = FileHead.EMPTY;
    private int first;
    private int count;
    private int linesLeft;

    LineReader(FormatSpec spec, LineSource source, LineParser parser, MemoryBudget memory) {
        this.spec = spec;
        this.source = source;
        this.parser = parser;
        shape = spec.lenient() ? null : parser.shape();
        lines = new Lines(parser.syntax(), memory);
    }

    @Override
    public void open(FileSplit split) {
        path = split.file().path();
        linesLeft = 0;
        try {
            head = source.open(split);
            if (shape != null) {
                shape.open(head);
                parser.check(head);
            }
        } catch (FileHead.Mismatch mismatch) {
            throw new SkepException(
                    ErrorCode.MALFORMED_DATA,
                    place(mismatch.line()) + ": " + mismatch.getMessage() + ".",
                    mismatch.fix());
        } catch (BadText bad) {
            throw explain(bad, null);
        } catch (IOException | Damage e) {
            throw damaged(e);
        }
    }

    @Override
    public int next() {
        try {
            first += count;
            while (linesLeft == 0) {
                if (!source.next(lines)) {
                    return 0;
                }
                first = 0;
                linesLeft = lines.count();
            }
            // Even blocks, so that none is a small remainder.
            count = Math.ceilDiv(linesLeft, Math.max(1, (linesLeft + Batch.TARGET_ROWS / 2) / Batch.TARGET_ROWS));
            linesLeft -= count;
            if (shape != null) {
                shape.check(lines, first, count);
            }
            parser.start(lines, first, count);
            return count;
        } catch (BadText bad) {
            throw explain(bad, null);
        } catch (IOException | Damage e) {
            throw damaged(e);
        }
    }

    @Override
    public Vector read(int column, Selection rows) {
        try {
            return parser.read(lines, first, column, rows);
        } catch (BadText bad) {
            throw explain(bad, spec.columns().get(column).name());
        }
    }

    @Override
    public LongVector offsets(Selection rows) {
        offsets.reset(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            offsets.values()[i] = source.offset(lines, first + rows.rows()[i]);
        }
        return offsets;
    }

    @Override
    public void close() {
        lines.close();
        source.close();
    }

    private SkepException explain(BadText bad, @Nullable String column) {
        long line;
        try {
            line = source.lineNumber(bad.position());
        } catch (IOException e) {
            return damaged(e);
        }
        String problem = place(line) + (column == null ? "" : ", column " + column) + ": " + bad.getMessage() + ".";
        String value = bad.value();
        String headerFix =
                "If the rows start below this line, set the table property '" + FileHead.HEADER + "'='" + line + "'.";
        if (value == null || !mayBeHeader(value, line, column)) {
            return new SkepException(bad.code(), problem, bad.fix());
        }
        // The likelier fix comes first. A heading seldom has digits, looks like NULL, or stands below a header.
        boolean hasDigit = value.chars().anyMatch(Character::isDigit);
        boolean belowHeader = !head.header().isEmpty();
        if (hasDigit && belowHeader) {
            return new SkepException(bad.code(), problem, bad.fix());
        }
        boolean isValue = hasDigit || belowHeader || bad.fix().contains(FieldRules.NULL_FORMAT);
        return new SkepException(
                bad.code(), problem, isValue ? bad.fix() + " " + headerFix : headerFix + " " + bad.fix());
    }

    private boolean mayBeHeader(String value, long line, @Nullable String column) {
        List<FileHead.Line> rows = head.data();
        return !rows.isEmpty()
                && (line == rows.getFirst().number()
                        || (line <= rows.getLast().number()
                                && value.replace('"', ' ').strip().equalsIgnoreCase(column)));
    }

    private SkepException damaged(Exception e) {
        String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too soon");
        return new SkepException(
                ErrorCode.DAMAGED_FILE,
                place(0) + ": the file is truncated, damaged or of another format (" + cause + ").",
                "Replace it, or move it out of the table's folder.",
                e);
    }

    private String place(long line) {
        return "Cannot read " + spec.table() + ", file " + path + (line > 0 ? ", line " + line : "");
    }
}
