/** The time and the work that the search of one decision may take. It depends on nothing else. */
@NullMarked
package dev.solvi.regions.internal.budget;

import org.jspecify.annotations.NullMarked;
