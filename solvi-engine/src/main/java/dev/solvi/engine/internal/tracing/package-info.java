/** Records the method calls of one decision, so that two builds can be compared call by call. */
@NullMarked
package dev.solvi.engine.internal.tracing;

import org.jspecify.annotations.NullMarked;
