/**
 * Reads CSV as spreadsheets and databases export it. {@code Header} finds the dialect, {@code
 * Columns} says what each column means, {@code Survey} learns how it writes numbers and dates, and
 * {@code Cells} turns its cells into JSON.
 */
@NullMarked
package dev.solvi.engine.internal.csv;

import org.jspecify.annotations.NullMarked;
