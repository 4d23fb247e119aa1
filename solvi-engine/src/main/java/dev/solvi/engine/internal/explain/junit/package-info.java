/** Explains JUnit tests: finds them, and runs their variants through the JUnit Platform. */
@NullMarked
package dev.solvi.engine.internal.explain.junit;

import org.jspecify.annotations.NullMarked;
