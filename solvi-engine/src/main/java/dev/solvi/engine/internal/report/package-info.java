/**
 * The writers that features report through (console lines, XML suites, JSON, the HTML page), and
 * the privacy gate.
 */
@NullMarked
package dev.solvi.engine.internal.report;

import org.jspecify.annotations.NullMarked;
