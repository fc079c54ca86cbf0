package dev.skep.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Statements to run.
///
/// @param origin where they are from, for messages; null if they were just typed
/// @param firstLine the line of `origin` on which `text` starts
public record Script(@Nullable String origin, String text, int firstLine) {
    public static Script read(Path file) {
        try {
            return new Script(file.toString(), Files.readString(file, UTF_8), 1);
        } catch (CharacterCodingException _) {
            throw notUtf8(file.toString());
        } catch (IOException e) {
            String reason = switch (e) {
                case NoSuchFileException _ -> "there is no such file";
                case AccessDeniedException _ -> "permission is denied";
                default -> e.getMessage();
            };
            throw new SkepException(ErrorCode.IO, "Cannot read the script " + file + ": " + reason + ".");
        }
    }

    /// All that is left of standard input.
    public static Script read(InputStream in) throws IOException {
        try {
            return new Script(
                    null,
                    UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(in.readAllBytes()))
                            .toString(),
                    1);
        } catch (CharacterCodingException _) {
            throw notUtf8("standard input");
        }
    }

    static SkepException notUtf8(String origin) {
        return new SkepException(
                ErrorCode.MALFORMED_DATA,
                "The script in " + origin + " is not valid UTF-8.",
                "Save it as UTF-8, or convert it with iconv.");
    }
}
