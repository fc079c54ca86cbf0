/// Runs statements in turn, and reports what each gave.
@NullMarked
package dev.skep.cli.script;

import org.jspecify.annotations.NullMarked;
