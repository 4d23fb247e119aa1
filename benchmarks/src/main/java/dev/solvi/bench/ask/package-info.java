/** One traced {@code ask} against a hand-written call that keeps the same record. */
@NullMarked
package dev.solvi.bench.ask;

import org.jspecify.annotations.NullMarked;
