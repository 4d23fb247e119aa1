/**
 * What the engine knows of logic that stands in a file, such as a decision table. An add-on reads
 * the files; the features see only their rules, edits, mutants and constants.
 */
@NullMarked
package dev.solvi.engine.internal.rules;

import org.jspecify.annotations.NullMarked;
