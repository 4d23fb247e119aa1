/** Measures a subject on labelled sets, and holds the figures against a committed baseline. */
@NullMarked
package dev.solvi.engine.internal.honesty;

import org.jspecify.annotations.NullMarked;
