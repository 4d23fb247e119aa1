/** A model's edits, hybrids, mutants and constants, for the engine's features. */
@NullMarked
package dev.solvi.dmn.internal.change;

import org.jspecify.annotations.NullMarked;
