/// `skep ingest`: streams standard input into a table.
@NullMarked
package dev.skep.cli.ingest;

import org.jspecify.annotations.NullMarked;
