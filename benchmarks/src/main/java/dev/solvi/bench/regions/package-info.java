/** The cost of finding regions. */
@NullMarked
package dev.solvi.bench.regions;

import org.jspecify.annotations.NullMarked;
