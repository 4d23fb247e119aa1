/**
 * Encodes the conditions of {@code term} in SMT-LIB and runs Z3 on them. No other package knows of
 * either. A solution is only a candidate until {@code solve} has evaluated it.
 */
@NullMarked
package dev.solvi.regions.internal.smt;

import org.jspecify.annotations.NullMarked;
