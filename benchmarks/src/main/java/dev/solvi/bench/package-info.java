/** The entry point of {@code benchmarks/run}. Each benchmark has a package below this one. */
@NullMarked
package dev.solvi.bench;

import org.jspecify.annotations.NullMarked;
