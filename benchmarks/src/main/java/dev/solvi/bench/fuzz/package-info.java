/** Fuzzing beside Jazzer, on one decision with four planted crashes. */
@NullMarked
package dev.solvi.bench.fuzz;

import org.jspecify.annotations.NullMarked;
