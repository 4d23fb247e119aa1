/**
 * Pinned corpora and their ratchet: whether real inputs still get the answers they had, and how
 * many answers move under changes that should not matter.
 */
@NullMarked
package dev.solvi.engine.internal.corpus;

import org.jspecify.annotations.NullMarked;
