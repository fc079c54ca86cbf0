package dev.skep.format.text;

import dev.skep.format.FileSplit;
import dev.skep.format.FormatContext;
import dev.skep.format.ReadRequest;
import dev.skep.format.RowReader;
import dev.skep.format.binary.Damage;
import dev.skep.format.text.csv.CsvLayout;
import dev.skep.format.text.file.TextFileSource;
import dev.skep.format.text.file.TextOptions;
import dev.skep.format.text.line.BadText;
import dev.skep.format.text.line.LineSyntax;
import dev.skep.vector.LongVector;
import dev.skep.vector.Selection;
import dev.skep.vector.Vector;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads each file of a CSV table that has headers by [its own layout][CsvLayout], or else as the table declares.
final class HeadedCsvReader implements RowReader {
    private final ReadRequest request;
    private final Function<ReadRequest, RowReader> readers;
    private final TextOptions options;
    private final FormatContext context;
    private @Nullable CsvLayout layout;
    private RowReader reader;

    HeadedCsvReader(ReadRequest request, FormatContext context, Function<ReadRequest, RowReader> readers) {
        this.request = request;
        this.context = context;
        this.readers = readers;
        options = TextOptions.of(request.spec());
        reader = readers.apply(request);
    }

    @Override
    public void open(FileSplit split) {
        CsvLayout found = layoutOf(split);
        if (!Objects.equals(found, layout)) {
            RowReader next = readers.apply(found == null ? request : found.adapt(request, options.header()));
            reader.close();
            reader = next;
            layout = found;
        }
        reader.open(split);
    }

    private @Nullable CsvLayout layoutOf(FileSplit split) {
        try (var source = new TextFileSource(
                context.storage(),
                context.memory(),
                new TextOptions(options.charset(), 0, 0, options.lenient()),
                LineSyntax.wholeLines(LineSyntax.Blanks.SKIPPED),
                TextFileSource.BUFFER_SIZE)) {
            return CsvLayout.find(source.open(FileSplit.whole(split.file())).data(), request.spec());
        } catch (IOException | BadText | Damage _) {
            // The reader meets the same fault, and can say where it is.
            return null;
        }
    }

    @Override
    public int next() {
        return reader.next();
    }

    @Override
    public Vector read(int column, Selection rows) {
        return reader.read(layout == null ? column : layout.places().get(column), rows);
    }

    @Override
    public LongVector offsets(Selection rows) {
        return reader.offsets(rows);
    }

    @Override
    public void close() {
        reader.close();
    }
}
