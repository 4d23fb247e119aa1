/**
 * Searches the paths of a decision by concolic execution: it runs an input, negates a branch, has
 * {@code solve} find the next input, and repeats. From the paths come the regions, the inputs at
 * their boundaries, and the inputs on which two versions differ.
 */
@NullMarked
package dev.solvi.regions.internal.explore;

import org.jspecify.annotations.NullMarked;
