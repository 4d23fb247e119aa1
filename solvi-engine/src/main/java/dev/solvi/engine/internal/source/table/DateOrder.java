package dev.solvi.engine.internal.source.table;

/** Which of day and month comes first in a date that ends with its year. */
public enum DateOrder {
  DMY,
  MDY,
  /** Neither: the dates are a spreadsheet's numbers of days. */
  SERIAL
}
