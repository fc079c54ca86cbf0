package dev.skep.server.session;

import java.util.UUID;

/// Names a session or an operation. Whoever knows both parts may use it, so only the id is fit for logs.
public record Handle(UUID id, UUID secret) {
    static Handle random() {
        return new Handle(UUID.randomUUID(), UUID.randomUUID());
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
