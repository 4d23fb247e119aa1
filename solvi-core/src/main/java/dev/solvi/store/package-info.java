/**
 * Keeps decisions, so that they can be re-run against the next release: see {@link
 * dev.solvi.store.Recorder}.
 */
@NullMarked
package dev.solvi.store;

import org.jspecify.annotations.NullMarked;
