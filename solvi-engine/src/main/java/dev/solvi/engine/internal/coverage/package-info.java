/**
 * Records the branches that a run takes and the values that it compares, and stops a run that would
 * not end. {@code CoverageClassLoader} has {@code ProbeInserter} add calls of {@code Probe} to the
 * project's classes; those report to a {@code CoverageMonitor}, which returns a {@code
 * RunCoverage}.
 */
@NullMarked
package dev.solvi.engine.internal.coverage;

import org.jspecify.annotations.NullMarked;
