/**
 * What the columns and cells of a table mean, as cases and as a baseline, be it in CSV, a workbook
 * or Parquet.
 */
@NullMarked
package dev.solvi.engine.internal.source.table;

import org.jspecify.annotations.NullMarked;
