package dev.skep.format.text.file;

import dev.skep.format.FileSplit;
import dev.skep.format.HadoopCodec;
import dev.skep.format.text.line.BadText;
import dev.skep.format.text.line.FileHead;
import dev.skep.format.text.line.LineSource;
import dev.skep.format.text.line.LineStarts;
import dev.skep.format.text.line.LineSyntax;
import dev.skep.format.text.line.Lines;
import dev.skep.memory.MemoryBudget;
import dev.skep.storage.FileEntry;
import dev.skep.storage.InputFile;
import dev.skep.storage.Storage;
import dev.skep.vector.text.Characters;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/// The lines of text files. A split has the lines that start in it, less those of the file's header and footer.
public final class TextFileSource implements LineSource {
    /// Small enough that a buffer and its index stay in a core's own cache.
    public static final int BUFFER_SIZE = 256 * 1024;

    private final Storage storage;
    private final TextOptions options;
    private final LineSyntax syntax;
    private final boolean singleByte;
    private final LineStream stream;

    private @Nullable InputFile file;
    private InputStream text = InputStream.nullInputStream();
    private @Nullable HadoopCodec codec;
    /// The bytes of the file that `stream` reads.
    private long begin;

    private long end;
    private int heldBack;

    /// In a single-byte encoding: by line, its offset in the file, which UTF-8 no longer shows.
    private long[] offsets = {};

    private long charactersRead;

    public TextFileSource(
            Storage storage, MemoryBudget memory, TextOptions options, LineSyntax syntax, int bufferSize) {
        this.storage = storage;
        this.options = options;
        this.syntax = syntax;
        singleByte = !options.isUtf8() && options.isSingleByte();
        stream = new LineStream(bufferSize, memory);
    }

    public static boolean splittable(TextOptions options, FileEntry file) {
        return HadoopCodec.ofFile(file.path()) == null && (options.isUtf8() || options.isSingleByte());
    }

    @Override
    public FileHead open(FileSplit split) throws IOException {
        closeFile();
        long length = split.file().length();
        InputFile input = storage.open(split.file());
        file = input;
        codec = length == 0 ? null : HadoopCodec.ofFile(split.file().path());
        heldBack = options.footer();
        boolean whole = !splittable(options, split.file()) || split.length() >= length;
        if (whole && split.start() == 0) {
            input.expect(0, length);
        }
        openRange(input, 0, whole && split.start() > 0 ? 0 : length);
        if (!options.lenient() && codec == null) {
            Signatures.check(new FileRange(input, 0, length).readNBytes(Signatures.LENGTH), options.charset());
        }
        var skipped = new LineStream.Extent();
        FileHead head = stream.readHead(syntax, options.header(), skipped);
        charactersRead = skipped.characters;
        if (!whole) {
            var edges = new SplitEdges(input, singleByte ? skipped.characters : skipped.bytes, length, syntax);
            openRange(input, edges.lineStart(split.start()), edges.lineStart(split.start() + split.length()));
            input.expect(begin, end - begin);
            charactersRead = 0;
            heldBack -= edges.linesFrom(end, options.footer());
            if (begin > end) {
                throw new BadText(
                        0,
                        "the quotes before this line do not show where the file can be divided",
                        "Set skep.split.size above the file's size.");
            }
        }
        return head;
    }

    @Override
    public boolean next(Lines lines) throws IOException {
        if (!stream.next(lines, heldBack)) {
            return false;
        }
        if (singleByte) {
            countOffsets(lines);
        }
        return true;
    }

    @Override
    public long offset(Lines lines, int line) {
        return singleByte ? offsets[line] : begin + stream.offset() + lines.start(line);
    }

    @Override
    public long lineNumber(int position) throws IOException {
        if (file == null) {
            return 0;
        }
        try (InputStream before = new FileRange(file, 0, begin);
                InputStream within = decode(file)) {
            long reached = stream.offset() + position + 1;
            return Math.max(1, countLines(before, begin) + countLines(within, reached));
        }
    }

    @Override
    public void close() {
        stream.close();
        closeFile();
    }

    private void openRange(InputFile input, long from, long to) throws IOException {
        text.close();
        begin = from;
        end = to;
        text = decode(input);
        stream.open(text);
    }

    private InputStream decode(InputFile input) throws IOException {
        InputStream stored = new FileRange(input, begin, end);
        InputStream plain = codec == null || begin == end ? stored : codec.decompress(stored);
        return options.isUtf8() ? plain : new Utf8Stream(plain, options);
    }

    private void countOffsets(Lines lines) {
        if (offsets.length < lines.count()) {
            offsets = new long[2 * lines.count()];
        }
        int at = 0;
        for (int line = 0; line <= lines.count(); line++) {
            int next = line < lines.count() ? lines.start(line) : stream.consumed();
            charactersRead += lines.isAscii() ? next - at : Characters.count(lines.bytes(), at, next);
            at = next;
            if (line < lines.count()) {
                offsets[line] = begin + charactersRead;
            }
        }
    }

    /// How many lines start in the first `length` bytes, as an editor counts them.
    private static long countLines(InputStream in, long length) throws IOException {
        var starts = new LineStarts(LineSyntax.wholeLines(LineSyntax.Blanks.KEPT), false);
        var piece = new byte[64 * 1024];
        long lines = 0;
        for (long left = length; left > 0; left -= piece.length) {
            int count = in.readNBytes(piece, 0, (int) Math.min(left, piece.length));
            for (int i = 0; i < count; i++) {
                lines += starts.startsLine(piece[i]) ? 1 : 0;
            }
        }
        return lines;
    }

    private void closeFile() {
        try (InputFile _ = file) {
            file = null;
            text.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
