/**
 * An existing method as a subject, and a classifier, which is a method that returns probabilities.
 */
@NullMarked
package dev.solvi.engine.internal.subject.method;

import org.jspecify.annotations.NullMarked;
