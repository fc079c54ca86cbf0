/// What the driver and the tasks tell each other.
@NullMarked
package dev.skep.spark.wire;

import org.jspecify.annotations.NullMarked;
