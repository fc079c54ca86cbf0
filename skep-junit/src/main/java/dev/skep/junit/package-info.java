/// A fresh warehouse for each JUnit test. Start with [dev.skep.junit.WithSkep].
@NullMarked
package dev.skep.junit;

import org.jspecify.annotations.NullMarked;
