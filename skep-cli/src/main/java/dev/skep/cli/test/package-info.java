/// `skep test`: its options, and its reports for people and for CI servers.
@NullMarked
package dev.skep.cli.test;

import org.jspecify.annotations.NullMarked;
