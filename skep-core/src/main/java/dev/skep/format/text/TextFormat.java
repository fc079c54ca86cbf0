package dev.skep.format.text;

import dev.skep.format.FormatContext;
import dev.skep.format.FormatSpec;
import dev.skep.format.HadoopCodec;
import dev.skep.format.ReadRequest;
import dev.skep.format.RowReader;
import dev.skep.format.RowWriter;
import dev.skep.format.text.file.TextFileSink;
import dev.skep.format.text.file.TextFileSource;
import dev.skep.format.text.file.TextOptions;
import dev.skep.format.text.line.LineParser;
import dev.skep.storage.FileEntry;
import java.io.OutputStream;

/// Text files, with any SerDe's lines.
public final class TextFormat implements LineFormat {
    private final int bufferSize;

    public TextFormat() {
        this(TextFileSource.BUFFER_SIZE);
    }

    TextFormat(int bufferSize) {
        this.bufferSize = bufferSize;
    }

    @Override
    public boolean splittable(FormatSpec spec, FileEntry file) {
        return TextFileSource.splittable(TextOptions.of(spec), file);
    }

    @Override
    public RowReader reader(ReadRequest request, FormatContext context) {
        FormatSpec spec = request.spec();
        return Serde.of(spec) == Serde.CSV && TextOptions.of(spec).header() > 0
                ? new HeadedCsvReader(request, context, adapted -> lineReader(adapted, context))
                : lineReader(request, context);
    }

    private RowReader lineReader(ReadRequest request, FormatContext context) {
        FormatSpec spec = request.spec();
        LineParser parser = Serde.of(spec).parser(request);
        var source = new TextFileSource(
                context.storage(), context.memory(), TextOptions.of(spec), parser.syntax(), bufferSize);
        return new LineReader(spec, source, parser, context.memory());
    }

    @Override
    public String extension(FormatSpec spec) {
        HadoopCodec codec = HadoopCodec.forOutput(spec.settings());
        return codec == null ? "" : codec.extension();
    }

    @Override
    public RowWriter writer(FormatSpec spec, OutputStream out, FormatContext context) {
        HadoopCodec codec = HadoopCodec.forOutput(spec.settings());
        return LineWriter.open(
                spec,
                out,
                true,
                () -> new TextFileSink(codec == null ? out : codec.compress(out), TextOptions.of(spec)),
                context.memory());
    }
}
