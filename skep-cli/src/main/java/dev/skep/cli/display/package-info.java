/// What a person sees in a terminal: tables, styles and the progress bar.
@NullMarked
package dev.skep.cli.display;

import org.jspecify.annotations.NullMarked;
