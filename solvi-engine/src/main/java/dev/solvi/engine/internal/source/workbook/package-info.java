/**
 * Finds the tables in a workbook's sheets, as cases or as a baseline. {@code solvi-xlsx} reads the
 * cells.
 */
@NullMarked
package dev.solvi.engine.internal.source.workbook;

import org.jspecify.annotations.NullMarked;
