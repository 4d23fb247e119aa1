/**
 * Looks for a difference between two builds by running both, on the cases and on generated inputs.
 * It needs no model of the code, and proves nothing.
 */
@NullMarked
package dev.solvi.regions.internal.trial;

import org.jspecify.annotations.NullMarked;
