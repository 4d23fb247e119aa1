/**
 * How much a change moves, and for whom. An {@code ImpactPlan} takes a sample of each decision, an
 * {@code ImpactTally} adds those up, and an {@code ImpactReport} has what may be shown of the sums.
 */
@NullMarked
package dev.solvi.engine.internal.diff.impact;

import org.jspecify.annotations.NullMarked;
