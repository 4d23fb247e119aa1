/**
 * Records the method calls of one decision, with their arguments and results, so that two builds
 * can be compared call by call. A traced method is called a step, and is named by its class, name
 * and descriptor: {@code acme/Loan.rate(I)D}.
 */
@NullMarked
package dev.solvi.engine.internal.tracing;

import org.jspecify.annotations.NullMarked;
