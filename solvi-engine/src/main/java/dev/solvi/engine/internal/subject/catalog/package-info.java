/** A catalog as a subject. */
@NullMarked
package dev.solvi.engine.internal.subject.catalog;

import org.jspecify.annotations.NullMarked;
