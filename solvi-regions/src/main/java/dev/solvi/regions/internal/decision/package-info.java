/** A method or a catalog's question as something that can be both followed and really asked. */
@NullMarked
package dev.solvi.regions.internal.decision;

import org.jspecify.annotations.NullMarked;
