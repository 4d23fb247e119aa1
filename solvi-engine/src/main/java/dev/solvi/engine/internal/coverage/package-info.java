/**
 * Puts probes into a project's code, to follow the branches of a run and to stop one that would not
 * end.
 */
@NullMarked
package dev.solvi.engine.internal.coverage;

import org.jspecify.annotations.NullMarked;
