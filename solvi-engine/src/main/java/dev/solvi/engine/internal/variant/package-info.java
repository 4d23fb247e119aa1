/**
 * Runs variants of an input on a probed copy of the project, where they can be followed and
 * stopped, and reach neither a store nor the state that the cases themselves ran on.
 */
@NullMarked
package dev.solvi.engine.internal.variant;

import org.jspecify.annotations.NullMarked;
