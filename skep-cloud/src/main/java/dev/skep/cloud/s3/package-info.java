/// S3 and the stores that speak its protocol, through Amazon's client and S3A's settings.
@NullMarked
package dev.skep.cloud.s3;

import org.jspecify.annotations.NullMarked;
