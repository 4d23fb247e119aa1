/** Runs case files from Java, in the caller's own JVM: see {@link dev.solvi.engine.Cases}. */
@NullMarked
package dev.solvi.engine;

import org.jspecify.annotations.NullMarked;
