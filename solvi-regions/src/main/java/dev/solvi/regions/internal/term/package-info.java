/**
 * Expressions over a decision's inputs, with Java's semantics: building, evaluating and printing
 * them. This is the bottom of the module: {@code machine} produces terms, and {@code smt} and
 * {@code solve} consume them.
 */
@NullMarked
package dev.solvi.regions.internal.term;

import org.jspecify.annotations.NullMarked;
