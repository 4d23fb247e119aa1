/** Reads examples: the formats that can be added to, and baselines in stores and logs. */
@NullMarked
package dev.solvi.engine.internal.source;

import org.jspecify.annotations.NullMarked;
