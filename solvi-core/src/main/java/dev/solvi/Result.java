package dev.solvi;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step together with what it hands down to its readers.
 *
 * @param gap why there is no value; null if there is one
 * @param confidence the least of its own and of the steps above it
 * @param fired the safeguards of this step and of the steps above it
 */
record Result(Step step, Value value, @Nullable Gap gap, double confidence, Set<Safeguard> fired) {}
