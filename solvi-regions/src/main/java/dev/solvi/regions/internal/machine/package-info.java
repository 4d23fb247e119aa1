/** Runs bytecode on one input, and notes in terms what each branch asked of it. */
@NullMarked
package dev.solvi.regions.internal.machine;

import org.jspecify.annotations.NullMarked;
