/**
 * Finds all paths of a decision, the tests for them, and the inputs on which two versions differ.
 */
@NullMarked
package dev.solvi.regions.internal.explore;

import org.jspecify.annotations.NullMarked;
