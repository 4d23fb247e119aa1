/**
 * The features behind {@code diff}, {@code accept} and {@code record}: baselines, re-run and made.
 */
@NullMarked
package dev.solvi.engine.internal.diff;

import org.jspecify.annotations.NullMarked;
