/** Reads CSV as spreadsheets and databases export it, as a table of cases or a baseline. */
@NullMarked
package dev.solvi.engine.internal.source.csv;

import org.jspecify.annotations.NullMarked;
