/// The process that plans scans of a simulated object store. It runs with the engine on its class path.
@NullMarked
package dev.skep.benchmark.listing;

import org.jspecify.annotations.NullMarked;
