/**
 * Causal search: holds the oracle fixed, varies the input, and shows the passing and the failing
 * variants that ran most like the original.
 */
@NullMarked
package dev.solvi.engine.internal.explain;

import org.jspecify.annotations.NullMarked;
