/**
 * The one guard around the user's code: its clock, its class loader, muted stores, time-outs and
 * crashes.
 */
@NullMarked
package dev.solvi.engine.internal.run;

import org.jspecify.annotations.NullMarked;
