/**
 * What the engine asks of solvi-regions, which is on the class path only for the goals that need
 * it.
 */
@NullMarked
package dev.solvi.engine.internal.solver;

import org.jspecify.annotations.NullMarked;
