/**
 * The decision's time for code that has no {@code Clock}: its calls for the time, the zone, ids and
 * random numbers are rewritten to hooks, which change nothing outside a decision.
 */
@NullMarked
package dev.solvi.engine.internal.time;

import org.jspecify.annotations.NullMarked;
