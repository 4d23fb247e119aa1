/** Reads CSV as spreadsheets and databases export it, both as cases and as a baseline. */
@NullMarked
package dev.solvi.engine.internal.source.csv;

import org.jspecify.annotations.NullMarked;
