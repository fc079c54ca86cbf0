/// What the remote storages share: Hadoop's way of reading settings.
@NullMarked
package dev.skep.cloud;

import org.jspecify.annotations.NullMarked;
