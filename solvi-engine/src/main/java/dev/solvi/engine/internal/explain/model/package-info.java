/**
 * Causal search for classifiers: moves a numeric input until the label turns, by Adam and by a
 * sparse search, and ranks the variants by how alike the model finds them.
 */
@NullMarked
package dev.solvi.engine.internal.explain.model;

import org.jspecify.annotations.NullMarked;
