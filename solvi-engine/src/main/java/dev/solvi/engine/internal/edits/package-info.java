/**
 * Finds the edits between two builds, and makes hybrids that have only some of them, so that an
 * experiment can show which edits change an answer.
 */
@NullMarked
package dev.solvi.engine.internal.edits;

import org.jspecify.annotations.NullMarked;
