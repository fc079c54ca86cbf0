/// Runs plans on Spark. Imports run one way: from here to `driver`, `application`, `executor`, `wire` and the bridge.
/// None of them can see Spark's classes.
@NullMarked
package dev.skep.spark;

import org.jspecify.annotations.NullMarked;
