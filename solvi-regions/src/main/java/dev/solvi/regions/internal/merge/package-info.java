/** Turns the many regions in which two builds differ into a few conditions. */
@NullMarked
package dev.solvi.regions.internal.merge;

import org.jspecify.annotations.NullMarked;
