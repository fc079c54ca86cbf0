package dev.skep;

import dev.skep.error.SkepException;

/// A statement's error, and where the statement is.
public record ScriptFailure(ScriptPlace place, SkepException error) {
    /// The error, with the place before its message.
    public SkepException toException() {
        return new SkepException(error.code(), place + ": " + error.problem(), error.fix(), error);
    }

    /// The place and the message, then a line for each SOURCE that led there.
    @Override
    public String toString() {
        return toException().getMessage() + place.trail();
    }
}
