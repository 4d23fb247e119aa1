/** The decision that is running now, for stand-ins and hooks that are called on any thread. */
@NullMarked
package dev.solvi.engine.internal.running;

import org.jspecify.annotations.NullMarked;
