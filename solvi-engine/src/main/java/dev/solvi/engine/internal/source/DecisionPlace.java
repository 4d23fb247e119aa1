package dev.solvi.engine.internal.source;

import org.jspecify.annotations.Nullable;

/**
 * Where a decision stands in its baseline.
 *
 * @param number as {@link Baseline.Item} has it, which gives the order
 * @param file null if the baseline has no other
 * @param unit what that file is numbered in
 */
public record DecisionPlace(long number, @Nullable String file, String unit, long numberInFile) {
  /** Returns such as "line 107 of app.log". */
  public String text() {
    return unit + " " + numberInFile + (file == null ? "" : " of " + file);
  }

  /** Returns what a user names it by: {@code 107}, or among several files {@code app.log:107}. */
  public String address() {
    return (file == null ? "" : file + ":") + numberInFile;
  }
}
