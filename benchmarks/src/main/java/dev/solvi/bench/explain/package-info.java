/** Explaining JUnit tests, against random variants and against compiling each variant. */
@NullMarked
package dev.solvi.bench.explain;

import org.jspecify.annotations.NullMarked;
