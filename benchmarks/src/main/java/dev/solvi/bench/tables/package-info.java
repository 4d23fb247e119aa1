/** Decisions and cases in a large workbook. */
@NullMarked
package dev.solvi.bench.tables;

import org.jspecify.annotations.NullMarked;
