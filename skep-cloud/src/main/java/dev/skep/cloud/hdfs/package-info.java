/// HDFS, through Hadoop's client.
@NullMarked
package dev.skep.cloud.hdfs;

import org.jspecify.annotations.NullMarked;
