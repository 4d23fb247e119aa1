/** The test engine: it lists cases by reading their files, and has solvi's engine run them. */
@NullMarked
package dev.solvi.junit.internal;

import org.jspecify.annotations.NullMarked;
