/// Finds the code of Skep's optional modules, and loads it on first need.
@NullMarked
package dev.skep.plugin;

import org.jspecify.annotations.NullMarked;
