/** Reads case files as a stream, and writes corrected answers back. */
@NullMarked
package dev.solvi.engine.internal.source.casefile;

import org.jspecify.annotations.NullMarked;
