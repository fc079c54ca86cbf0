/// The web console: its page, and the calls that the page makes.
@NullMarked
package dev.skep.server.console;

import org.jspecify.annotations.NullMarked;
