/// Finds, configures, starts and stops Spark, and ships files to its executors.
@NullMarked
package dev.skep.spark.application;

import org.jspecify.annotations.NullMarked;
