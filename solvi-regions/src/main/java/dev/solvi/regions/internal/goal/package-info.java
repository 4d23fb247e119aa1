/** The goals regions and compare, and the solving of mutants. */
@NullMarked
package dev.solvi.regions.internal.goal;

import org.jspecify.annotations.NullMarked;
