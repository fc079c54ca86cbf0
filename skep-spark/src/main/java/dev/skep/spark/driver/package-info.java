/// Turns a plan's stages into Spark's jobs, each planned from what those before it have reported.
@NullMarked
package dev.skep.spark.driver;

import org.jspecify.annotations.NullMarked;
