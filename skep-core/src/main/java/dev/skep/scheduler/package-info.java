/// Runs a plan's stages on threads, and carries rows along its edges. What is public here is shared with the schedulers
/// of other modules.
@NullMarked
package dev.skep.scheduler;

import org.jspecify.annotations.NullMarked;
