/**
 * Blind review: a page on which a person judges old and new answers without knowing which is which.
 */
@NullMarked
package dev.solvi.engine.internal.review;

import org.jspecify.annotations.NullMarked;
