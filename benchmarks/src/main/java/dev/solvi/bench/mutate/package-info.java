/** Mutation testing of the order review and of a generated lender, against PIT. */
@NullMarked
package dev.solvi.bench.mutate;

import org.jspecify.annotations.NullMarked;
