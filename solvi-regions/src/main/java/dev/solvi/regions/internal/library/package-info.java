/**
 * Models of the JDK's methods, which {@code machine} calls instead of interpreting them. A model
 * computes a term for the result; a call that none covers is executed and reported as a gap. {@link
 * JdkModels} chooses the model.
 */
@NullMarked
package dev.solvi.regions.internal.library;

import org.jspecify.annotations.NullMarked;
