package dev.solvi.engine.internal.source.csv;

/**
 * How a row divides into cells.
 *
 * @param padded whether spaces around a cell are layout rather than data
 */
record CsvDialect(char separator, boolean padded) {}
