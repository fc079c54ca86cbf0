package dev.skep.server.session;

import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import java.util.UUID;

/// Names a session or an operation. Whoever knows both parts may use it, so only the id is fit for logs.
public record Handle(UUID id, UUID secret) {
    static Handle random() {
        return new Handle(UUID.randomUUID(), UUID.randomUUID());
    }

    /// The handle that gave this [#token].
    public static Handle ofToken(String token) {
        try {
            int dot = token.indexOf('.');
            return new Handle(UUID.fromString(token.substring(0, dot)), UUID.fromString(token.substring(dot + 1)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            throw new SkepException(ErrorCode.INVALID_ARGUMENT, "That names no session or statement.");
        }
    }

    /// Both parts as text, for its owner.
    public String token() {
        return id + "." + secret;
    }

    @Override
    public String toString() {
        return id.toString();
    }
}
