/// All that Skep's engine and Spark know of each other. Each has a class loader of its own, and these are the only
/// classes that the two share, so they use nothing but the JDK.
@NullMarked
package dev.skep.spark.bridge;

import org.jspecify.annotations.NullMarked;
