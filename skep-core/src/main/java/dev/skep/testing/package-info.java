/// Users' tests of their own HiveQL: reading test files, running each test in a sandbox, and comparing rows.
@NullMarked
package dev.skep.testing;

import org.jspecify.annotations.NullMarked;
