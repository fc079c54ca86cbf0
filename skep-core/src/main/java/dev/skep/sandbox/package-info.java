/// What keeps tests and dry runs from real data: files and a catalog that take changes without passing them on.
@NullMarked
package dev.skep.sandbox;

import org.jspecify.annotations.NullMarked;
