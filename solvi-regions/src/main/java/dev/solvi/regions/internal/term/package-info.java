/**
 * Expressions over a decision's inputs, with Java's own meaning: building, evaluating and printing
 * them.
 */
@NullMarked
package dev.solvi.regions.internal.term;

import org.jspecify.annotations.NullMarked;
