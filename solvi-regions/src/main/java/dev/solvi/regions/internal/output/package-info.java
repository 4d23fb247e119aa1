/**
 * Renders what {@code explore} found, for {@code goal}: case files, JUnit classes, console tables,
 * and the JSON and XML reports.
 */
@NullMarked
package dev.solvi.regions.internal.output;

import org.jspecify.annotations.NullMarked;
