/// The interactive shell, on JLine.
@NullMarked
package dev.skep.cli.shell;

import org.jspecify.annotations.NullMarked;
