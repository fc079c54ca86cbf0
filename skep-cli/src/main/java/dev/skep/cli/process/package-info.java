/// What the process is given: its arguments, streams and signals.
@NullMarked
package dev.skep.cli.process;

import org.jspecify.annotations.NullMarked;
