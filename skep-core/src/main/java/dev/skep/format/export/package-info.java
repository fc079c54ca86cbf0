/// Writes a query's rows for other programs. Unlike a table's formats, these are never read back.
@NullMarked
package dev.skep.format.export;

import org.jspecify.annotations.NullMarked;
