/** Runs mutated inputs around each case, and reports those that a decision does not survive. */
@NullMarked
package dev.solvi.engine.internal.fuzz;

import org.jspecify.annotations.NullMarked;
