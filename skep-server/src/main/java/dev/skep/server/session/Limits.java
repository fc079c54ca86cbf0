package dev.skep.server.session;

import java.time.Duration;

/// How much clients may ask of the server.
///
/// @param running statements that are being run up to their first row
/// @param queued statements that wait for one of those
/// @param idle how long a session lasts with no call and nothing running
public record Limits(int sessions, int running, int queued, Duration idle) {}
