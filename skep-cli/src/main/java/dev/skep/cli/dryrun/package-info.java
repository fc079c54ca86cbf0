/// `skep --dry-run`: prints what a dry run finds.
@NullMarked
package dev.skep.cli.dryrun;

import org.jspecify.annotations.NullMarked;
