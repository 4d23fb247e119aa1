package dev.solvi.engine.internal.csv;

/** Which of day and month comes first in a date that ends with its year. */
enum DateOrder {
  DMY,
  MDY
}
