/// Hashing and matching keys a column at a time, for grouping, joining and exchanging rows.
@NullMarked
package dev.skep.vector.hash;

import org.jspecify.annotations.NullMarked;
