package dev.solvi.engine.internal.source.csv;

/** Which of day and month comes first in a date that ends with its year. */
enum DateOrder {
  DMY,
  MDY
}
