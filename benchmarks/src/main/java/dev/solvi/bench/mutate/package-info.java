/** Mutation testing of the order review, against PIT. */
@NullMarked
package dev.solvi.bench.mutate;

import org.jspecify.annotations.NullMarked;
