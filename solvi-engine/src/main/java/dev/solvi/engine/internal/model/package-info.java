/**
 * What every feature speaks of: an example, the outcome of deciding it, and a mismatch between the
 * two.
 */
@NullMarked
package dev.solvi.engine.internal.model;

import org.jspecify.annotations.NullMarked;
