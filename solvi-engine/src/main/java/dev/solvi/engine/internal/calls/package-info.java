/**
 * Answers a decision's calls to its collaborators from its record or its case, and collects what it
 * writes. Nothing here calls a real collaborator, or guesses an answer.
 */
@NullMarked
package dev.solvi.engine.internal.calls;

import org.jspecify.annotations.NullMarked;
