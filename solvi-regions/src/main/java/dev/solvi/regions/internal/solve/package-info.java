/**
 * Finds an input that meets conditions, or shows that none exists, for {@code explore}. It tries
 * local and exhaustive search before {@code smt}, checks each solution by evaluation, and
 * simplifies it to values that a person would write.
 */
@NullMarked
package dev.solvi.regions.internal.solve;

import org.jspecify.annotations.NullMarked;
