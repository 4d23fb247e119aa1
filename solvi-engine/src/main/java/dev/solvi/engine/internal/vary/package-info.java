/**
 * Varies a JSON input, which is called a state, for fuzzing and explaining. {@code InputSpace}
 * lists the slots that may change, {@code CandidateValues} and {@code RandomValues} propose values,
 * {@code GuidedSearch} chooses among them by coverage, and {@code Shrinker} minimises a change.
 * States are never modified; a variant shares all that it leaves alone.
 */
@NullMarked
package dev.solvi.engine.internal.vary;

import org.jspecify.annotations.NullMarked;
