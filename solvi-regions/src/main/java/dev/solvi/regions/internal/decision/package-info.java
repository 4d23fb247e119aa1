/**
 * Adapts a method or a question of a catalog to symbolic execution. A decision takes its variables
 * from {@code input} and runs on {@code machine} with the models of {@code library}; it can also be
 * executed through the engine, to confirm a result. {@code explore} searches its paths.
 */
@NullMarked
package dev.solvi.regions.internal.decision;

import org.jspecify.annotations.NullMarked;
