/** Writes what the solver found: as tests, on the console, and in result files. */
@NullMarked
package dev.solvi.regions.internal.output;

import org.jspecify.annotations.NullMarked;
