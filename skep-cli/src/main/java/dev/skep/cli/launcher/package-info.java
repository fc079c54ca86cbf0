/// Programs that the launcher runs once, while it fills its cache.
@NullMarked
package dev.skep.cli.launcher;

import org.jspecify.annotations.NullMarked;
