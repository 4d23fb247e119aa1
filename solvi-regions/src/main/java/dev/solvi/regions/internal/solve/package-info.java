/**
 * Finds inputs that meet conditions, with values that a person would write, or shows that there are
 * none.
 */
@NullMarked
package dev.solvi.regions.internal.solve;

import org.jspecify.annotations.NullMarked;
