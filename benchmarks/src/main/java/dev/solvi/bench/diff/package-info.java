/** {@code mvn solvi:diff} against a hand-written loop over the same store. */
@NullMarked
package dev.solvi.bench.diff;

import org.jspecify.annotations.NullMarked;
