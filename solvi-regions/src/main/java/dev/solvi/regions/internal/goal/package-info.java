/**
 * The top of the module: the goals regions and compare, and the solving of mutants. Each loads
 * decisions from {@code decision}, searches them with {@code explore} and reports through {@code
 * output}. The engine enters at {@link Z3Backend}.
 */
@NullMarked
package dev.solvi.regions.internal.goal;

import org.jspecify.annotations.NullMarked;
