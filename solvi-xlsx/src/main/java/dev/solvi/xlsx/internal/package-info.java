/**
 * Reads the cells of a workbook with fastexcel. The engine loads these classes apart from the
 * project's.
 */
@NullMarked
package dev.solvi.xlsx.internal;

import org.jspecify.annotations.NullMarked;
