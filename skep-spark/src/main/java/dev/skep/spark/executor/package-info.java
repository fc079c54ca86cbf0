/// Runs one task: its inputs from blocks, the engine's own pipeline, and its output to blocks.
@NullMarked
package dev.skep.spark.executor;

import org.jspecify.annotations.NullMarked;
