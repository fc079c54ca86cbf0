/// Clients' sessions and statements within the server's limits, whatever protocol they came by.
@NullMarked
package dev.skep.server.session;

import org.jspecify.annotations.NullMarked;
