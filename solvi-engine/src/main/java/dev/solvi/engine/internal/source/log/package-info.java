/** Reads decisions from logs, among whatever else those hold. */
@NullMarked
package dev.solvi.engine.internal.source.log;

import org.jspecify.annotations.NullMarked;
