/**
 * Explains failing JUnit tests. {@code TestFinder} selects and runs them, {@code SimilarTests} adds
 * similar tests and makes a {@code TestExperiment} of each, and {@code TestExplainer} varies their
 * inputs.
 */
@NullMarked
package dev.solvi.engine.internal.explain.junit;

import org.jspecify.annotations.NullMarked;
