/// Spark's side of the bridge: jobs, shuffles and tasks of opaque bytes. It lives in Spark's class loader, of which the
/// driver makes one for each application, so what is static here belongs to one application.
@NullMarked
package dev.skep.spark.rdd;

import org.jspecify.annotations.NullMarked;
