/// Azure's storage accounts, through Microsoft's Blob client and the settings of ABFS and WASB.
@NullMarked
package dev.skep.cloud.azure;

import org.jspecify.annotations.NullMarked;
