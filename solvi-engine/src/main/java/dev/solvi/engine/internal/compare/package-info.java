/** Compares an outcome with what an example expects. */
@NullMarked
package dev.solvi.engine.internal.compare;

import org.jspecify.annotations.NullMarked;
